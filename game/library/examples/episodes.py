"""A reset-and-step loop through ctypes: a random player has three episodes on the desk.

    python3 episodes.py [PATH OF libkorokoro-sim]
"""

import ctypes
import random
import sys
from ctypes import POINTER, c_bool, c_char_p, c_double, c_int, c_void_p

TICKS_PER_STEP = 30


class Input(ctypes.Structure):
    _fields_ = [("move", c_double * 2), ("look", c_double * 2), ("presses", c_int)]


class Environment:
    """One round. Each thread may have its own, as ctypes lets go of Python's lock for a call."""

    def __init__(self, library_path: str, level: str) -> None:
        self.lib = lib = ctypes.CDLL(library_path)
        lib.korokoro_sim_error.restype = c_char_p
        lib.korokoro_sim_open.restype = c_void_p
        lib.korokoro_sim_reset.restype = c_bool
        lib.korokoro_sim_input.restype = c_bool
        lib.korokoro_sim_input.argtypes = [c_void_p, c_int, POINTER(Input)]
        lib.korokoro_sim_measure.restype = c_double
        self.sim = c_void_p(lib.korokoro_sim_open(level.encode(), None))
        self.check(bool(self.sim))

    def check(self, succeeded: bool) -> None:
        if not succeeded:
            raise RuntimeError(self.lib.korokoro_sim_error().decode(errors="replace"))

    def measure(self, name: str) -> float:
        value = float(self.lib.korokoro_sim_measure(self.sim, name.encode()))
        self.check(not self.lib.korokoro_sim_error())
        return value

    def observe(self) -> list[float]:
        return [self.measure(name) for name in ("ball.x", "ball.z", "ball.speed", "camera.heading")]

    def reset(self, seed: int) -> list[float]:
        self.check(self.lib.korokoro_sim_reset(self.sim, seed))
        return self.observe()

    def step(self, right: float, forward: float) -> tuple[list[float], float, bool]:
        """Returns what is observed, the growth as a reward, and whether the round has ended."""
        before = self.measure("ball.diameter")
        self.check(self.lib.korokoro_sim_input(self.sim, 0, Input(move=(right, forward))))
        ticks = self.lib.korokoro_sim_step(self.sim, TICKS_PER_STEP)
        self.check(ticks >= 0)
        return self.observe(), self.measure("ball.diameter") - before, ticks < TICKS_PER_STEP

    def close(self) -> None:
        self.lib.korokoro_sim_close(self.sim)


def main() -> None:
    environment = Environment(sys.argv[1] if sys.argv[1:] else "libkorokoro-sim.so.0", "desk")
    for seed in range(3):
        player = random.Random(seed)
        environment.reset(seed)
        total = 0.0
        for _ in range(120):
            _, reward, has_ended = environment.step(player.uniform(-1, 1), player.uniform(0, 1))
            total += reward
            if has_ended:
                break
        print(f"episode {seed}: the ball grew by {total * 1000:.1f} mm")
    environment.close()


if __name__ == "__main__":
    main()
