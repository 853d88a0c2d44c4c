#!/bin/bash
# Runs one input with many seeds, each in a folder seed-N of its own and through as many jobs as it needs:
#     sbatch --array=1-20 slurm-array.sh study.yaml [OPTION]...
#SBATCH --job-name=kinemol
#SBATCH --array=1-4
#SBATCH --time=24:00:00
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=1
#SBATCH --signal=USR1@300
#SBATCH --requeue
#SBATCH --open-mode=append

input=$(realpath "${1:?give an input file}") || exit 2
shift
mkdir -p "seed-$SLURM_ARRAY_TASK_ID" && cd "seed-$SLURM_ARRAY_TASK_ID" || exit 1

srun --cpus-per-task="$SLURM_CPUS_PER_TASK" kinemol run "$input" "$@" --set seed="$SLURM_ARRAY_TASK_ID" --resume
status=$?
if [ "$status" -eq 75 ]; then
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID" # the bare number of the last task names them all
fi
exit "$status"
