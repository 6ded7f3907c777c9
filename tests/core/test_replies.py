"""What the caller accepts from a worker. No command can be made to send anything else."""

import io
import os
import pickle
from pathlib import Path

import pytest
from support import DOM1

import puzzlelab as lab
from puzzlecore.processes import replies, workers
from puzzlecore.processes.replies import BadReply


class Call:
    """Pickles as a call of any function."""

    def __init__(self, function, *arguments):
        self.call = function, arguments

    def __reduce__(self):
        return self.call


def received(data):
    return replies.receive(io.BytesIO(len(data).to_bytes(8, "big") + data))


def test_data_records_and_errors_arrive_whole():
    hint = lab.hint(lab.load(DOM1))
    sent = [None, 2**200, b"\0", {"a": {1.5}}, frozenset({(1, 2)}), hint]
    assert replies.receive(io.BytesIO(replies.packed(sent))) == sent
    error = replies.receive(io.BytesIO(replies.packed(workers.WorkerDied(-9))))
    assert (type(error), error.code) == (workers.WorkerDied, -9)


def test_a_reply_calls_nothing(tmp_path):
    path = str(tmp_path / "made")
    for reply in [
        Call(os.mkdir, path),
        Call(workers.within, None, os.mkdir, path),
        Call(workers.Worker),
        lab.Place,
        Call(replies._rebuild, "os", "mkdir", (path,)),
        Call(replies._rebuild, "puzzlecore.processes.workers", "os.mkdir", (path,)),
        Call(replies._rebuild, "puzzlecore.processes.workers", "Worker", ()),
        Call(replies._rebuild, "puzzlecore.processes.workers", "ExitStack", ()),
        Call(replies._rebuild, "builtins", "SystemExit", ((), {})),
        Call(replies._rebuild, "puzzlelab.api", "Place", (1,)),
        Call(replies._rebuild, "not_loaded", "Record", ()),
    ]:
        with pytest.raises(BadReply):
            received(pickle.dumps(reply))
    assert not os.path.exists(path)


def test_a_damaged_or_huge_reply():
    with pytest.raises(BadReply, match="refused"):
        received(b"no pickle")
    with pytest.raises(BadReply, match="size limit"):
        replies.receive(io.BytesIO((2**40).to_bytes(8, "big")))
    assert replies.receive(io.BytesIO(replies.packed("cut short")[:-1])) is None


def test_a_result_that_is_no_record_is_an_error_of_the_call():
    with workers.Worker() as worker:
        with pytest.raises(BadReply, match="cannot send"):
            worker.call(None, Path, "a")
        assert worker.call(None, len, "ab") == 2
