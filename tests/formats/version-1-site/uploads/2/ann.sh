game=0
while read -r word _; do
    case $word in
    hello) echo ready keep brief ;;
    place) game=$((game + 1)); set -- A1 A2 A3 B1 B2 B3 C1 C2 C3; [ $game = 7 ] && echo out of luck >&2 && exit 1; echo random ;;
    fire) echo "$1"; shift ;;
    esac
done
# The third version.
