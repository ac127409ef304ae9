"""A stick built out of true, and a builder who calibrates it."""

from math import atan2, radians, tau
from random import Random

from sightstick.sim.flaws import Flaws

MIDDLE_SIGMA_MM = 6.0


def crooked_flaws(seed, mm=5.0, degrees=2.0):
    """The laser's zero is that far out, and the IMU that far about each of its axes, either way."""
    rng = Random(f"crooked {seed}")
    gauss = rng.gauss
    angles = iter([rng.choice((-1, 1)) * radians(degrees) for _ in range(3)])
    rng.gauss = lambda mean, sigma: next(angles, None) or gauss(mean, sigma)
    return Flaws(rng, laser_zero_mm=rng.choice((-mm, mm)))


def shoot_round(stick, spot=(430, 380), most=20):
    """Does as the screen asks until it shows a result."""
    rng, hand = Random(0), stick.hand
    nearest = hand.posts_beyond_tip(*spot)[0]

    def bearing(post):
        return atan2(post[1] - spot[1], post[0] - spot[0])

    posts = sorted(stick.table.posts, key=lambda post: (bearing(post) - bearing(nearest)) % tau)
    hand.place(*spot)
    stick.run()
    done = 0
    for _ in range(most):
        hand.shoot("fix", *posts[done % len(posts)], rng.gauss(100, MIDDLE_SIGMA_MM))
        stick.run()
        prompt = stick.screen()[-1]
        if prompt == "SIGHT to play":
            return
        if prompt.startswith("FIX next left"):
            done = int(prompt.split()[3]) - 1
    raise AssertionError(f"the calibration did not end: {stick.screen()}")
