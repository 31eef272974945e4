#!/usr/bin/env bash
# Run the demo through a one-node Slurm on loopback, and compare its tables with a local run's.
# Needs root, and Debian's packages slurmctld, slurmd, slurm-client and munge.
set -euo pipefail
export PATH="$PWD/.venv/bin:$PATH:/usr/sbin"
# The executor plugin strips SLURM_* variables, so the file must be in its default place.
conf=/etc/slurm/slurm.conf

refuse() { echo "slurm-test: $1" >&2; exit 1; }
for program in slurmctld slurmd munged sbatch; do
    command -v $program >/dev/null || refuse "run: apt-get install slurmctld slurmd slurm-client munge"
done
[ "$(id -u)" = 0 ] || refuse "starting Slurm needs root."
[ ! -e $conf ] || refuse "$conf exists, so this machine has a Slurm of its own. It is left alone."

scratch=$(mktemp -d)
daemons=()
stop() {
    scancel --user root 2>/dev/null || true
    kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf $conf "$scratch"
}
trap stop EXIT

chmod 755 "$scratch"
mkdir "$scratch"/{state,spool}
host=$(hostname -s)
cat > $conf <<CONF
ClusterName=topicseg
SlurmctldHost=$host(127.0.0.1)
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket=$scratch/munge.socket
SlurmUser=root
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
MinJobAge=3600
NodeName=$host NodeAddr=127.0.0.1 CPUs=8 RealMemory=32000
PartitionName=main Nodes=ALL Default=YES State=UP
CONF

(umask 077; head -c 1024 /dev/urandom > "$scratch/munge.key")
munged --foreground --force --socket "$scratch/munge.socket" --key-file "$scratch/munge.key" \
    --pid-file "$scratch/munge.pid" --seed-file "$scratch/munge.seed" &> "$scratch/munged.log" &
daemons+=($!)
sleep 1
for daemon in slurmctld slurmd; do
    $daemon -D &> "$scratch/$daemon.log" &
    daemons+=($!)
done
for _ in {1..30}; do
    [ "$(sinfo --noheader --format %t 2>/dev/null)" = idle ] && ready=1 && break
    sleep 1
done
[ -n "${ready:-}" ] || refuse "the node did not come up: $(tail -n 5 "$scratch"/*.log)"

topicseg study "$scratch/local"
topicseg study "$scratch/cluster" --no-demo
(
    cd "$scratch/cluster"
    snakemake --profile profiles/slurm --configfile workflow/demo.yaml \
        --slurm-status-command squeue --slurm-init-seconds-before-status-checks 3 \
        --slurm-no-account --latency-wait 5
)
completed=$(squeue --noheader --states COMPLETED | wc -l)
[ "$completed" -gt 0 ] || refuse "no job went through Slurm."
diff --recursive "$scratch"/{local,cluster}/results/demo/tables
echo "slurm-test: $completed Slurm jobs gave the same tables as a local run."
