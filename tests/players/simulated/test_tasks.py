"""The simulated player's physics."""

import random

import pytest

from compat_harness.players.simulated.tasks import Ball


@pytest.mark.parametrize("seed", range(3))
def test_the_ball_falls_off_alone_and_stays_on_for_a_good_policy(seed):
    def steps_survived(policy):
        ball = Ball(random.Random(seed))
        return next((step for step in range(5000) if ball.step(policy(*ball.observe(8)), ())[1]), 5000)

    def balance(about_z, about_x, x, y, z, vx, vy, vz):
        return [x + vx - 25 * about_z, -z - vz - 25 * about_x]

    assert steps_survived(lambda *observed: [1.0, 0.0]) < 500
    assert steps_survived(balance) == 5000
