"""`zhanggui` in a process forked from one that has imported it, which saves seconds a start."""

import gc
import multiprocessing
import os
import sys
import tempfile

from agents.copywriter.templates import built_in
from agents.service.classifier import IntentClassifier
from compliance.ads.filter import shared_filter
from compliance.ads.policy import Policy
from gateway.cli.main import app
from shop.files.folder import DEMO, read_folder

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "gateway.http.app", "agents.model.openai_provider"])
IntentClassifier.load()  # these fill caches, which every fork inherits
shared_filter(Policy())
built_in()
read_folder(DEMO)


class Forked(_FORKS.Process):
    """Leads its own session and writes to `log`. It has the parts of `Popen` that tests use."""

    def __init__(self, arguments, folder, environment, log):
        super().__init__(target=_run, args=(arguments, folder, environment, log))

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self.join()

    def poll(self):
        return self.exitcode

    def wait(self, timeout=None):
        self.join(timeout)
        return self.exitcode


def _run(arguments, folder, environment, log):
    gc.freeze()  # or a collection would copy every inherited page
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = sys.stdin = None  # TMPDIR is read again, and workers inherit no input
    multiprocessing.set_start_method(None, force=True)
    output = os.open(log, os.O_WRONLY | os.O_APPEND)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(output, stream.fileno())
    app(arguments, prog_name="zhanggui")
