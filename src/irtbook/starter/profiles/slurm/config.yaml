# snakemake --profile profiles/slurm
# Each rule asks for its own threads and memory. Downloads, checks and pages stay on this machine.
executor: slurm
jobs: 100 # at a time
local-cores: 2
latency-wait: 60 # seconds for a shared file system to show a job's output
retries: 1 # with twice the memory
default-resources:
  runtime: 120 # minutes
  # slurm_account: my-account
  # slurm_partition: my-partition
# On a cluster without an accounting database:
# slurm-status-command: squeue
