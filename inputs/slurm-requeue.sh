#!/bin/bash
# Carries one study through as many jobs as it needs:
#     sbatch slurm-requeue.sh study.yaml [OPTION]...
# For replicas on several nodes, add --nodes and --ntasks, and tell srun your site's MPI, as in SLURM_MPI_TYPE=pmix.
#SBATCH --job-name=kinemol
#SBATCH --time=24:00:00
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=8
#SBATCH --signal=USR1@300
#SBATCH --requeue
#SBATCH --open-mode=append

# Five minutes before the limit Slurm signals kinemol, which writes a checkpoint and exits with 75.
srun --cpus-per-task="$SLURM_CPUS_PER_TASK" kinemol run "$@" --resume
status=$?
if [ "$status" -eq 75 ]; then
    scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
