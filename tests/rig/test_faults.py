"""Hardware that misbehaves, on a real kernel."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import gpiod
import pytest

from rig.chips import add_chip, leave_the_wires, set_live, take_the_wires
from rig.wires import Wires
from tests.daemon import Daemon
from tests.rig.conftest import eventually

pytestmark = pytest.mark.rig

ONE, TWO, THREE = 16, 17, 22
GAME = "[game]\nautostart = true\npause_ms = 200\n"
BELL = GAME + "".join(f"[[seat]]\nbell = {pin}\n" for pin in (ONE, TWO, THREE))


@contextmanager
def frozen(daemon):
    daemon.process.send_signal(signal.SIGSTOP)
    time.sleep(0.1)
    try:
        yield
    finally:
        daemon.process.send_signal(signal.SIGCONT)


@contextmanager
def every_edge_queued():
    take_the_wires()
    try:
        yield
    finally:
        leave_the_wires()


def race(wires, first, second):
    wires.set(first, True)
    time.sleep(0.005)
    wires.press(second)
    wires.set(first, False)


def rattle(wires, pin, edges):
    for edge in range(edges):
        wires.set(pin, edge % 2 == 0)


def health(daemon):
    daemon.process.send_signal(signal.SIGUSR1)
    return daemon.next("health")


def watched(pin):
    with gpiod.Chip("/dev/gpiochip0") as chip:
        return chip.get_line_info(pin).edge_detection is gpiod.line.Edge.BOTH


def test_a_race_while_the_daemon_is_frozen_has_the_right_winner(tmp_path, wires):
    with Daemon(tmp_path, BELL) as daemon:
        with frozen(daemon):
            race(wires, TWO, ONE)
            time.sleep(0.4)
        assert daemon.next("ring", "void")["seat"] == 2


def test_an_overflow_voids_its_race_and_a_release_lost_in_it_is_read_again(tmp_path, wires):
    with Daemon(tmp_path, BELL) as daemon:
        wires.set(ONE, True)
        assert daemon.next("ring")["seat"] == 1
        time.sleep(0.4)
        with frozen(daemon), every_edge_queued():
            wires.set(ONE, False)
            wires.set(TWO, True)
            rattle(wires, THREE, 1100)
            wires.set(TWO, False)
        assert daemon.next("ring", "void")["event"] == "void"
        assert health(daemon)["dropped_edges"] > 0
        time.sleep(0.6)
        wires.press(ONE)
        assert daemon.next("ring", "void")["seat"] == 1


def test_merged_bounce_voids_nothing(tmp_path, wires):
    """A writer that outranks the interrupt threads, on their processor, keeps them from running between edges."""
    with Daemon(tmp_path, BELL) as daemon:
        with every_edge_queued():
            os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(60))
            rattle(wires, TWO, 5)
        time.sleep(0.02)
        wires.press(ONE)
        assert daemon.next("ring", "void")["seat"] == 2
        assert health(daemon)["merged_edges"] > 0
    assert "void" not in [event["event"] for event in daemon.heard]


def test_a_button_held_at_the_start_is_named_and_the_others_play_on(tmp_path, wires):
    wires.set(ONE, True)
    with Daemon(tmp_path, f"{GAME}[[seat]]\nbell = {ONE}\npull = false\n[[seat]]\nbell = {TWO}\n") as daemon:
        assert daemon.next("ring", "fault") == {"event": "fault", "seat": 1, "kind": "stuck"}
        wires.press(TWO)
        assert daemon.next("ring")["seat"] == 2
        wires.set(ONE, False)
        assert daemon.next("mended")["seat"] == 1
        time.sleep(0.3)
        wires.press(ONE)
        assert daemon.next("ring")["seat"] == 1


def test_a_chattering_line_is_set_aside_while_the_others_race_and_is_tried_again(tmp_path, wires, request):
    script = "from rig.wires import Wires\nw = Wires()\nwhile True: w.set(22, True); w.set(22, False)"
    with Daemon(tmp_path, BELL) as daemon:
        with subprocess.Popen([sys.executable, "-c", script], cwd=request.config.rootpath) as noise:
            try:
                assert daemon.next("fault") == {"event": "fault", "seat": 3, "kind": "chatter"}
                eventually(lambda: not watched(THREE))
                time.sleep(0.3)
                health(daemon)
                for first, second, seat in (TWO, ONE, 2), (ONE, TWO, 1):
                    race(wires, first, second)
                    assert daemon.next("ring", "void")["seat"] == seat
                    time.sleep(0.3)
            finally:
                noise.kill()
        wires.set(THREE, False)
        assert daemon.next("mended")["seat"] == 3
        time.sleep(0.3)
        wires.press(THREE)
        assert daemon.next("ring")["seat"] == 3
    assert daemon.errors.count("pin 22 is chattering") == 1


def test_glitches_are_counted_by_seat(tmp_path, wires):
    """The emulator is slow, so a glitch here is anything under half a second."""
    with Daemon(tmp_path, BELL.replace(f"bell = {TWO}", f"bell = {TWO}\nclosure_ms = 500")) as daemon:
        for _ in range(3):
            wires.press(TWO, for_s=0.001)
        time.sleep(0.1)
        wires.press(ONE)
        assert daemon.next("ring")["seat"] == 1
        assert health(daemon)["glitches"] == [0, 3, 0]


def test_every_way_of_wiring_a_switch(tmp_path, wires):
    pressed_low = {
        16: ("ground", "false", True),
        17: ("ground", "true", False),
        22: ("3v3", "false", False),
        23: ("3v3", "true", True),
    }
    seats = "".join(
        f'[[seat]]\nbell = {pin}\ncloses_to = "{rail}"\nnormally_closed = {closed}\npull = false\n'
        for pin, (rail, closed, _) in pressed_low.items()
    )
    for pin, (*_, low) in pressed_low.items():
        wires.set(pin, not low)
    with Daemon(tmp_path, GAME + seats) as daemon:
        for seat, (pin, (*_, low)) in enumerate(pressed_low.items(), start=1):
            before_ns, _ = wires.set(pin, low)
            ring = daemon.next("ring")
            assert (ring["seat"], ring["at_ms"] >= before_ns / 1e6) == (seat, True)
            wires.set(pin, not low)
            time.sleep(0.3)
    with Daemon(tmp_path, seats.replace("pull = false", "")), gpiod.Chip("/dev/gpiochip0") as chip:
        assert [chip.get_line_info(pin).bias.name for pin in pressed_low] == ["PULL_UP"] * 2 + ["PULL_DOWN"] * 2


@pytest.mark.parametrize("step_s", [-86_400, 86_400])
def test_a_step_of_the_wall_clock_in_the_middle_of_a_race_changes_nothing(tmp_path, wires, step_s):
    with Daemon(tmp_path, BELL + "head_start_ms = 1000") as daemon:
        wires.press(TWO)
        time.clock_settime(time.CLOCK_REALTIME, time.time() + step_s)
        wires.press(ONE)
        assert daemon.next("ring")["seat"] == 2
        time.sleep(0.4)
        wires.press(ONE)
        assert daemon.next("ring")["seat"] == 1


def test_a_pi_5s_chip_is_found_under_another_number(tmp_path):
    set_live("pi", False)
    try:
        add_chip("expander", "raspberrypi-exp-gpio")
        wires = Wires(add_chip("rp1", "pinctrl-rp1"))
        with Daemon(tmp_path, BELL + "lamp = 9") as daemon:
            wires.press(THREE)
            assert daemon.next("ring")["seat"] == 3
            assert wires.lit(9)
    finally:
        for name, live in ("expander", False), ("rp1", False), ("pi", True):
            set_live(name, live)


JUMPER = """
import sys, time
from rig.wires import Wires
wires, low = Wires(), False
print(flush=True)
while True:
    wires.set(21, False)  # the pull-up: the simulated line keeps its last level until it is pulled again
    if wires.lit(21) == low:
        low = not low
        for pin in 17, 16:
            wires.set(pin, low)
    time.sleep(0.001)
"""


def test_loopback_measures_the_bias_of_a_jumper_that_reaches_one_pin_first(request):
    command = [sys.executable, "-m", "tablebell", "bench", "loopback", "--from", "21", "--to", "16", "17"]
    with subprocess.Popen(
        [sys.executable, "-c", JUMPER], cwd=request.config.rootpath, stdout=subprocess.PIPE
    ) as jumper:
        try:
            jumper.stdout.readline()
            found = json.loads(subprocess.check_output([*command, "--races", "20", "--json"]))
        finally:
            jumper.kill()
    assert found["races"] == 20
    assert found["bias_us"]["17"] == 0 < found["bias_us"]["16"] <= found["worst_spread_us"]
    assert found["dead_heat_ms"] >= 2 * found["worst_spread_us"] / 1000 - 0.001
    assert found["decision_ms"] >= 2.5


def test_loopback_without_a_jumper_says_so():
    command = [sys.executable, "-m", "tablebell", "bench", "loopback", "--from", "21", "--to", "16", "17"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert "no edge reached pin 16, 17. Check the jumper" in done.stderr
