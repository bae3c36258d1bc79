#!/usr/bin/env bash
# Runs any command of Eyas with one rank on each node. Submit it from a shared file system, with
# the environment that holds `eyas` and its `mpirun` active:
#
#   sbatch examples/slurm/eyas.sbatch study imitation --out results
#   sbatch examples/slurm/eyas.sbatch resume results
#
#SBATCH --job-name=eyas
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --cpus-per-task=8
#SBATCH --mem-per-cpu=1G
#SBATCH --time=2:00:00

# By default mpirun would bind each rank to one core.
exec mpirun --map-by ppr:1:node --bind-to none eyas "$@" --threads "$SLURM_CPUS_PER_TASK"
