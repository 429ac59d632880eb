#!/bin/sh
# A Battleship bot. It plays legally under every rule; the two EDIT marks are yours.
#
# To debug, write to standard error (>&2), or print lines that start with "#": those go into the
# replay. Or play with `--transcripts seen`, and trace it: `sh -x bot.sh seen/game-1.p1.stdin`.
# A cell is a row letter and a column number: A1 is top left.
# shellcheck disable=SC2034,SC2086 # Some state waits for you to use it. Lists are split at spaces.
set -f # A "*" on a board is no pattern for files.

new_game() {
    rows=0 columns=0
    touching=yes # Whether ships may touch: yes, corners or no.
    land=''      # Cells.
    ships=''     # Each is NAME:LENGTH:SHAPE. SSS is straight, and SS/S. is bent.
    enemy='' board='' afloat='' targets='' # The seat you fire at: its rows, ships and open cells.
    results=''   # Of your shots, in order. Each is SEAT:CELL:OUTCOME:SHIP, if you were told a ship.
    [ "$1" != 1 ] || revealed='' # These opponents' fleets in earlier games: a line of cells each.
}

place() {
    # EDIT 1: where your ships lie, such as "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2". This tries
    # random spots, ship by ship. "random" leaves it to the referee: always legal.
    gap=1 taken=$land fleet='' tries=0
    [ "$touching" != yes ] || gap=0
    set -- $ships
    while [ $# -gt 0 ] && [ $((tries += 1)) -le 1000 ]; do
        case $1 in */*) break ;; esac # It is bent.
        length=${1#*:} && length=${length%:*}
        below $rows && top=$number
        below $columns && left=$number
        below 2 && bottom=$((top + number * (length - 1)))
        right=$((left + (1 - number) * (length - 1)))
        [ $((bottom < rows && right < columns)) = 1 ] || continue
        cells='' && add_rectangle $top $left $bottom $right
        for cell in $cells; do
            case "$taken " in *" $cell "*) continue 2 ;; esac
        done
        cells=${cells# } && fleet="$fleet ${cells%% *}-${cells##* }"
        add_rectangle $((top - gap)) $((left - gap)) $((bottom + gap)) $((right + gap))
        taken="$taken $cells"
        shift
    done
    [ $# -eq 0 ] || fleet=random # A ship is bent, or there is too little room.
    echo $fleet
}

fire() {
    # EDIT 2: where you fire, at $1 of the $targets. These are in a row, from a random start. In
    # $board, "." is a target, "o" a miss, "x" a hit, "*" a sunk ship and "^" land.
    count=$1 shots=''
    set -- $targets
    below $(($# - count + 1)) && shift $number
    while [ $((count -= 1)) -ge 0 ]; do
        shots="$shots $1"
        shift
    done
    echo $shots
}

# Sets $number to a random one from 0 to $1 - 1.
below() {
    seed=$(((seed * 1103515245 + 12345) % 2147483648))
    number=$((seed / 65536 % $1))
}

# Adds to $cells those within a top, a left, a bottom and a right, which count from 0.
add_rectangle() {
    row=0
    for letter in A B C D E F G H I J K L M N O P Q R S T U V W X Y Z; do
        column=$2
        while [ $((row >= $1 && row <= $3 && column <= $4)) = 1 ]; do
            cells="$cells $letter$((column += 1))"
        done
        [ $((row += 1)) -le $3 ] || break
    done
}

# Sets $cells to those before any KEY=VALUE field. "A1-A3" is three.
cells_in() {
    letters=ABCDEFGHIJKLMNOPQRSTUVWXYZ cells=''
    IFS=' ,' && set -- ${1%%=*} && IFS=$blanks
    for span; do
        case $span in ["$letters"][0-9]*) first=${span%-*} last=${span#*-} ;; *) continue ;; esac
        above=${letters%"${first%%[0-9]*}"*} above_last=${letters%"${last%%[0-9]*}"*}
        add_rectangle ${#above} $((${first#?} - 1)) ${#above_last} $((${last#?} - 1))
    done
}

# Sets $value to that of the key $1 in the line.
find_value() {
    case $line in *" $1="*) value=${line#*" $1="} && value=${value%% *} ;; *) value='' ;; esac
}

# Takes a row's letter and its cells.
read_row() {
    board="$board $2" marks=$2 column=1
    while [ -n "$marks" ]; do
        case $marks in .*) targets="$targets $1$column" ;; esac
        marks=${marks#?} column=$((column + 1))
    done
}

[ $# -eq 0 ] || exec <"$1" # A transcript, if one is named.
blanks=$IFS seed=0
while read -r line; do
    set -- $line
    case $1 in
    hello) echo ready keep ;;          # keep: play many games in one process.
    game) new_game $2 ;;               # Game 1 is against new opponents.
    seed) seed=$(($2 % 2147483648)) ;; # The same seed then gives the same game.
    size) rows=$2 columns=$3 ;;
    rule) [ $2 != touching ] || touching=$3 ;;
    ship) ships="$ships $2:$3:$4" ;;
    land) cells_in "$line" && land=$cells ;;
    place) place ;;
    result) find_value ship && results="$results $2:$3:$4:$value" ;;
    enemy) # The last one shown is the one that you fire at.
        find_value afloat && enemy=$2 board='' afloat='' targets=''
        for ship in $ships; do
            case ,$value, in *,"${ship%%:*}",*) afloat="$afloat $ship" ;; esac
        done
        ;;
    ?) read_row $1 $2 ;;
    fire) fire $2 ;;
    reveal) cells_in "$line" && revealed="$revealed$cells
" ;;
    esac
done
