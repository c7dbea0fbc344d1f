"""Other threads, Ctrl-C and child processes. Each search here would run for hours."""

import multiprocessing
import os
import signal
import subprocess
import threading

import pytest
from conftest import COMMAND

import hallplan

ENDLESS = {
    "people": [{"id": id, "school": id % 3} for id in range(300)],
    "rooms": {"Hall": ("#" * 18 + "\n") * 18},
    "rules": {"prefer_apart": {"school": "wide"}},
    "effort": 1_000_000,
}


@pytest.fixture(autouse=True)
def ctrl_c_is_heard():
    """A shell's background job starts with it ignored."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def test_another_thread_runs_during_a_search_and_can_interrupt_it():
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        hallplan.plan(**ENDLESS)


def is_cut_short():
    return hallplan.plan(**ENDLESS, time_limit=0.05).cut_short


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_can_plan_after_its_parent():
    assert is_cut_short()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(is_cut_short).get(timeout=120)


def test_the_command_stops_on_ctrl_c(tmp_path):
    with subprocess.Popen([COMMAND, "serve", tmp_path, "--port=0"], stdout=subprocess.PIPE) as server:
        assert server.stdout.readline().startswith(b"http://127.0.0.1:")
        server.send_signal(signal.SIGINT)
        assert server.wait(timeout=120) == -signal.SIGINT
