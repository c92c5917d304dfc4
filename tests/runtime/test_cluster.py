import sys
import threading
from subprocess import PIPE, Popen
from time import sleep

import pytest

from lampline import lightup, meander
from lampline.meander.dense.counting import dense_count
from lampline.model.errors import BadInputError, LimitError, MissingExtraError
from lampline.runtime import cluster as cluster_module
from lampline.runtime.budget import Budget
from lampline.runtime.cluster import cluster_executor
from lampline.runtime.executors import ordered_map
from support.cluster import Cluster, closed_port, process_after_a_nap
from support.command import COMMAND, json_lines, lampline
from support.makers import small_puzzles
from support.tile_sets import published

pytest.importorskip("distributed")

KNOWN = {width: count for width, _, count in published("A200749", widest=17)}


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("dask"))
    yield cluster
    cluster.close()


@pytest.fixture
def cluster(shared_cluster):
    """A scheduler with two live workers."""
    shared_cluster.have_workers(2)
    return shared_cluster


def test_both_workers_work_and_the_order_is_kept(cluster):
    with cluster_executor(cluster.address) as executor:
        assert set(ordered_map(process_after_a_nap, range(8), executor)) == {w.pid for w in cluster.workers}
        assert list(ordered_map(str, range(40), executor)) == list(map(str, range(40)))


def test_a_count_survives_a_worker_killed_part_way(cluster, monkeypatch, tmp_path):
    submit, submitted = cluster_module._Cluster.submit, []

    def submit_then_kill(*arguments):
        submitted.append(submit(*arguments))
        if len(submitted) == 6:
            submitted[0].result()
            cluster.workers[0].kill()
            cluster.workers[0].wait()
        return submitted[-1]

    monkeypatch.setattr(cluster_module._Cluster, "submit", submit_then_kill)
    with cluster_executor(cluster.address) as executor:
        assert dense_count(b"\xff" * 256, 16, Budget(), executor=executor, checkpoint=tmp_path) == KNOWN[16]
    assert len(submitted) > 6


@pytest.mark.parametrize(
    "command",
    [
        ("meander", "count", "--size", 13, "--up-to-symmetry"),
        ("lightup", "generate", "--size", 7, "--count", 12, "--seed", 1, "--json"),
    ],
)
def test_a_command_prints_what_it_would_locally(cluster, command):
    local = lampline(*command)
    assert local.status == 0 and lampline(*command, "--scheduler", cluster.address) == local


def test_a_batch_survives_a_worker_killed_part_way(cluster):
    puzzles = json_lines(small_puzzles(meander, 150)) + "not a puzzle\n"
    local = lampline("meander", "solve", "--json", stdin=puzzles)
    command = [*COMMAND, "meander", "solve", "--json", "--scheduler", cluster.address]
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True) as run:
        run.stdin.write(puzzles)
        run.stdin.close()
        first = run.stdout.readline()
        cluster.workers[0].kill()
        cluster.workers[0].wait()
        out, err = first + run.stdout.read(), run.stderr.read()
    assert (run.returncode, out, err) == (local.status, local.out, local.err)


def test_each_line_is_answered_at_once_and_a_closed_output_ends_the_command(cluster):
    line = '{"grid": ["."]}\n'
    command = [*COMMAND, "lightup", "solve", "--scheduler", cluster.address]
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True, bufsize=1) as run:
        watchdog = threading.Timer(60, run.kill)
        watchdog.start()
        for _ in range(3):
            run.stdin.write(line)
            assert '"solution":["*"]' in run.stdout.readline()
        run.stdout.close()
        run.stdin.write(line * 3000)
        run.stdin.close()
        assert (run.wait(), run.stderr.read()) == (0, "")
        watchdog.cancel()


def test_leaving_ends_running_tasks_and_leaves_no_thread_to_wait_for(cluster):
    before = set(threading.enumerate())
    with cluster_executor(cluster.address) as executor:
        hopeless = lightup.Puzzle.blank(30, 30).edited([(15, 15, "#")])
        executor.submit(abs, 0).result()
        futures = [executor.submit(lightup.solve, hopeless, goal="fewest") for _ in range(4)]
        sleep(1)
    assert all(future.cancelled() for future in futures)
    assert not [thread for thread in set(threading.enumerate()) - before if "Callback" in thread.name]
    with cluster_executor(cluster.address) as executor:
        assert executor.submit(abs, -1).result(60) == 1


def test_a_workers_refusal_comes_back(cluster):
    with cluster_executor(cluster.address) as executor, pytest.raises(LimitError, match="needs"):
        executor.submit(dense_count, b"\xff" * 400, 20, budget=Budget(memory_limit=1 << 28)).result()


def test_another_version_is_refused(cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "VERSION", "0.0")
    with pytest.raises(BadInputError, match="runs Lampline"), cluster_executor(cluster.address):
        pass


def test_a_cluster_without_workers_and_a_lost_scheduler(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster_module, "WORKER_SECONDS", 0.2)
    cluster = Cluster(tmp_path)
    try:
        with pytest.raises(BadInputError, match="no worker"), cluster_executor(cluster.address):
            pass
        cluster.have_workers(1)
        with cluster_executor(cluster.address) as executor:
            future = executor.submit(sleep, 60)
            cluster.scheduler.kill()
            for attempt in (future.result, lambda: executor.submit(sleep, 0)):
                with pytest.raises(LimitError, match="was lost"):
                    attempt()
    finally:
        cluster.close()


@pytest.mark.parametrize("listens", [False, True])
def test_an_unreachable_or_silent_scheduler(listens, monkeypatch):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 0.3)
    with closed_port() as holder:
        address = f"tcp://127.0.0.1:{holder.getsockname()[1]}"
        if listens:
            holder.listen()
        with (
            pytest.raises(BadInputError, match=f"no Dask scheduler answers at {address}"),
            cluster_executor(address),
        ):
            pass


@pytest.mark.parametrize("address", ["127.0.0.1", "tcp://127.0.0.1:port", "127.0.0.1:0", "tcp://", " "])
def test_a_malformed_address(address):
    with pytest.raises(BadInputError, match="is not an address"), cluster_executor(address):
        pass


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(MissingExtraError, match="cluster"), cluster_executor(" "):
        pass


def test_a_picture_is_saved_where_the_command_was_typed(cluster, tmp_path):
    command = [*COMMAND, "lightup", "draw", ".#.", "-o", "here.svg", "--scheduler", cluster.address]
    assert Popen(command, cwd=tmp_path).wait() == 0
    assert (tmp_path / "here.svg").read_text().startswith("<svg")
