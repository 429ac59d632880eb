#!/bin/sh
# A Battleship bot. It plays legally under every rule; the two EDIT marks are yours.
#
# A cell is a row letter and a column number: A1 is top left. To debug, write to
# standard error (>&2), or print lines that start with "#": those go into the replay.

place() {
    # EDIT 1: where your ships lie, such as "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2".
    # "random" has the referee draw a fleet, and is legal on every map.
    echo random
}

fire() {
    # EDIT 2: where you fire. The first argument is how many cells to choose, and
    # the others are the cells that you may fire at. These are in a row, from a
    # random start.
    count=$1
    shift
    state=$(((state * 1103515245 + 12345) % 2147483648))
    shift $((state / 65536 % ($# - count + 1)))
    shots=
    while [ "$count" -gt 0 ]; do
        shots="$shots $1"
        count=$((count - 1))
        shift
    done
    echo "${shots# }"
}

# Takes a row's letter and its cells: "." if you may fire there, "o" for a miss,
# "x" for a hit, "*" for a sunk ship and "^" for land.
read_row() {
    marks=$2 column=1
    while [ -n "$marks" ]; do
        case $marks in .*) targets="$targets $1$column" ;; esac
        marks=${marks#?} column=$((column + 1))
    done
}

state=0 targets=
while read -r word field _; do
    # shellcheck disable=SC2086 # $targets is a list.
    case $word in
    hello) echo ready keep ;;              # keep: play many games in one process.
    seed) state=$((field % 2147483648)) ;; # The same seed then gives the same game.
    place) place ;;
    enemy) targets= ;; # The last board shown is the one that you fire at.
    ?) read_row "$word" "$field" ;;
    fire) fire "$field" $targets ;;
    esac
done
