#!/usr/bin/env bash
# cluster.sh HOSTS ARGUMENT...   runs mpirun with one rank on each of HOSTS machines.
# Each machine is a network namespace with a name of its own, and they meet only over TCP on a
# bridge. Nothing of them can be seen from outside, or is left afterward.
set -euo pipefail
PATH=$PATH:/usr/sbin

case $1 in
  --inside) shift ;;
  --as-ssh) exec ip netns exec "$2" unshare --uts sh -c "hostname $2 && ${*:3}" ;;
  *) exec unshare --map-root-user --net --mount --uts "$0" --inside "$@" ;;
esac

mount -t tmpfs none /run
ln -s "$(readlink -f "$0")" /run/cluster.sh # Open MPI cannot take a path with a space.
hostname 10.0.0.254
ip link set lo up
ip link add switch up type bridge
ip address add 10.0.0.254/24 dev switch
hosts=()
for number in $(seq "$1"); do
  host=10.0.0.$number
  ip netns add "$host"
  ip link add "port$number" up master switch type veth peer name eth0 netns "$host"
  ip -n "$host" address add "$host/24" dev eth0
  ip -n "$host" link set eth0 up
  ip -n "$host" link set lo up
  hosts+=("$host")
done

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
IFS=,
exec mpirun --host "${hosts[*]}" -n "$1" --bind-to none --mca pml ob1 --mca btl self,tcp \
  --prtemca plm_ssh_agent "/run/cluster.sh --as-ssh" --prtemca plm_ssh_no_tree_spawn 1 "${@:2}"
