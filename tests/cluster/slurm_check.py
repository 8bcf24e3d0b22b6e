"""Checks that a simulation study gives the same bytes on a real Slurm as on this machine.

This is not among the usual tests, because it needs root and Slurm: see docs/publishing.md. The
cluster runs in its own namespaces, where loopback is the only network, and ends with them.
"""

import os
import shutil
import subprocess
from pathlib import Path

import psutil
import pytest
import yaml

from courses import Course, wait_for
from manual import commands
from support import ROOT

LESSON = """
    # Recovery

    ```python
    from irtbook.lesson import load

    print(load.simulation("study").summary().to_string())
    ```
"""
CONFIG = """
    ClusterName=loopback
    SlurmctldHost=localhost(127.0.0.1)
    SlurmUser=root
    AuthInfo=socket={folder}/munge.socket
    StateSaveLocation={folder}/state
    SlurmdSpoolDir={folder}/spool
    SlurmctldPidFile={folder}/slurmctld.pid
    SlurmdPidFile={folder}/slurmd.pid
    JobCompType=jobcomp/filetxt
    JobCompLoc={folder}/completed.txt
    ProctrackType=proctrack/linuxproc
    TaskPlugin=task/none
    MpiDefault=none
    SelectType=select/cons_tres
    SelectTypeParameters=CR_CPU_Memory
    SlurmdParameters=config_overrides
    MinJobAge=3600
    NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=8000 State=UNKNOWN
    PartitionName=main Nodes=localhost Default=YES State=UP
"""
# The executor plugin drops SLURM_CONF, so the config has to appear in its usual place.
BOOT = """
    set -e
    ip link set lo up
    ip address add 127.0.0.2/8 dev lo  # Slurm resolves no address while 127.0.0.1 is the only one
    hostname localhost
    mount --bind "$PWD" /etc/slurm
    mungekey --create --keyfile "$PWD/munge.key"
    munged --force --key-file "$PWD/munge.key" --socket "$PWD/munge.socket" \
        --pid-file "$PWD/munge.pid" --log-file "$PWD/munge.log" --seed-file "$PWD/munge.seed"
    slurmctld -D 2> slurmctld.log &
    slurmd -D 2> slurmd.log &
    echo started
    read -r _
"""


@pytest.fixture
def cluster(tmp_path_factory):
    """Yield the prefix that runs a command on the cluster, and the cluster's folder."""
    missing = [name for name in ("slurmctld", "slurmd", "munged", "ip") if not shutil.which(name)]
    assert not missing, "run: apt-get install slurmctld slurmd slurm-client munge iproute2"
    assert os.geteuid() == 0, "Slurm's daemons need root"
    folder = tmp_path_factory.mktemp("slurm")
    Course(folder).write("slurm.conf", CONFIG.format(folder=folder))
    spaces = ["--net", "--uts", "--mount", "--pid"]
    command = ["unshare", *spaces, "--mount-proc", "--kill-child", "sh", "-c", BOOT]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=folder, text=True, **pipes) as boot:
        assert boot.stdout.readline() == "started\n"
        (first,) = psutil.Process(boot.pid).children()
        enter = ["nsenter", "--target", str(first.pid), *spaces]
        wait_for(lambda: "idle" in subprocess.getoutput(" ".join([*enter, "sinfo"])), seconds=60)
        yield enter, folder


def test_a_study_on_slurm_equals_the_local_one(cluster, tmp_path):
    enter, folder = cluster
    simulations = yaml.safe_load((ROOT / "config/config.yaml").read_bytes())["simulations"]
    study = simulations["recovery"] | {"replicates": 12, "batch": 3}
    local, remote = (
        Course.create(tmp_path / name, {"simulations": {"study": study}}, lesson=LESSON)
        for name in ("local", "mon cours à Slurm")
    )
    local.build()

    remote.prefix = [*enter, "env", "--chdir", remote.root]
    remote.edit("profiles/slurm/config.yaml", "# slurm-status-command", "slurm-status-command")
    (command,) = commands("publishing.md", "On a Slurm cluster")
    run = remote.run(*command.split(), "--slurm-init-seconds-before-status-checks", "5")
    print(run.output)
    assert run.code == 0

    completed = (folder / "completed.txt").read_text()
    assert completed.count("JobState=COMPLETED") == 5, "four batches and the notebook"
    assert completed.count("mem=1000M") == 4
    assert len(batches(local)) == 4
    assert batches(remote) == batches(local)
    assert remote.site() == local.site()


def batches(course):
    return {
        path.name: path.read_bytes()
        for path in Path(course.root, "results/simulations").glob("*/*")
    }
