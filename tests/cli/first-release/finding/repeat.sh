# Run with sh to repeat this finding. PRESTATE may give the program's path.
cd "$(dirname "$0")" || exit 4
exec "${PRESTATE:-prestate}" optimality domain.pddl problem.pddl --planner 'sh -c '\''echo "(go a b) (go b c)" >$2'\'' '\''{domain}'\'' '\''{problem}'\'' '\''{plan}'\''' --relations=cheaper-plan --planner-time-limit=60 --no-folders "$@"
