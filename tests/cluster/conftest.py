"""A private one-node Slurm cluster on 127.0.0.1, run by whoever runs the tests."""
import getpass
import os
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from driver import PRESTATE

SETTINGS = """
ClusterName=prestate-test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={home}/munge.socket
StateSaveLocation={home}/state
SlurmdSpoolDir={home}/spool
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
MaxArraySize=4
ReturnToService=2
NodeName={host} NodeAddr=127.0.0.1 CPUs=8 RealMemory=5000
PartitionName=usual Nodes=ALL Default=YES
PartitionName=closed Nodes=ALL State=DOWN
"""


def free_ports():
    with socket.socket() as first, socket.socket() as second:
        first.bind(("127.0.0.1", 0))
        second.bind(("127.0.0.1", 0))
        return first.getsockname()[1], second.getsockname()[1]


class Slurm:
    def __call__(self, *words):
        return subprocess.run(words, capture_output=True, text=True).stdout.split()

    def tasks(self, states="PD,R,CG"):
        return self("squeue", "--array", "--noheader", "--format=%i", f"--states={states}")

    def wait_until(self, condition):
        for _ in range(1200):
            if condition():
                return
            time.sleep(0.1)
        pytest.fail("the cluster is stuck")


@pytest.fixture(scope="session")
def slurm():
    cluster, daemons = Slurm(), []
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        home = Path(folder)
        home.chmod(0o755)
        (home / "munge.key").write_bytes(os.urandom(128))
        (home / "munge.key").chmod(0o600)
        (home / "slurm.conf").write_text(SETTINGS.format(
            host=socket.gethostname().split(".")[0], user=getpass.getuser(), home=home,
            ports=free_ports()))
        patch.setenv("SLURM_CONF", str(home / "slurm.conf"))
        patch.setenv("PRESTATE", PRESTATE)
        try:
            daemons.append(subprocess.Popen([
                "/usr/sbin/munged", "--foreground", f"--key-file={home}/munge.key",
                f"--socket={home}/munge.socket", f"--pid-file={home}/munge.pid",
                f"--seed-file={home}/munge.seed"]))
            cluster.wait_until((home / "munge.socket").exists)
            for name in "slurmctld", "slurmd":
                daemons.append(subprocess.Popen([f"/usr/sbin/{name}", "-D"]))
            cluster.wait_until(lambda: "idle" in cluster("sinfo", "--noheader", "--format=%t"))
            yield cluster
            cluster("scancel", "--me")
            cluster.wait_until(lambda: not cluster.tasks())
        finally:
            for daemon in reversed(daemons):
                daemon.terminate()
                daemon.wait()


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
