"""Every command but `run`: matrix, bisect, the release gate, diff, identify, upgrade, env, doctor, cache, watch."""
