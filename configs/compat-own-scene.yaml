# Gives the simulated player the shapes of your own scene:
#   compat-harness --python=0.28.0 --config=configs/compat-own-scene.yaml
player: simulated
checks: [train, llapi]
behaviors:
  - {name: Walker, observations: [40, 12], continuous: 6, agents: 4}
  - {name: Lookout, observations: [[84, 84, 3]], discrete: [3, 2], agents: 2}
