#!/usr/bin/env ruby
# A Battleship bot. It plays legally under every rule; the two EDIT marks are yours.
#
# To debug, use `warn`, or print lines that start with "#": those go into the replay. Or play with
# `--transcripts seen`, and have the same game again: `ruby bot.rb seen/game-1.p1.stdin`.
# A cell is [row, column], from 0. A1, top left, is [0, 0].

# The shape "SSS" is straight, and "SS/S." is bent.
Ship = Struct.new(:name, :length, :shape) # rubocop:disable Lint/StructNewOverride
# The outcome is "miss", "hit" or "sunk". The ship is a name, or "" if you were not told.
Result = Struct.new(:seat, :cell, :outcome, :ship)

class Game
  attr_accessor :rows, :columns, :touching, :land, :ships
  attr_accessor :enemy, :board, :afloat, :results, :revealed

  def initialize(revealed)
    @rows = @columns = 0
    @touching = "yes" # Whether ships may touch: "yes", "corners" or "no".
    @land, @ships = [], []
    @enemy, @board, @afloat = "", [], [] # The seat that you fire at, its board and its ships.
    @results = [] # Of your shots, in order.
    @revealed = revealed # The cells of these opponents' fleets in earlier games.
  end
end

def place(game)
  # EDIT 1: where your ships lie, such as "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2". This tries
  # random spots, ship by ship. "random" leaves it to the referee: always legal.
  gap = game.touching == "yes" ? 0 : 1
  taken, fleet = game.land, []
  1000.times do
    ship = game.ships[fleet.size]
    top, left = rand(game.rows), rand(game.columns)
    bottom, right = [[top + ship.length - 1, left], [top, left + ship.length - 1]].sample
    fits = !ship.shape.include?("/") && bottom < game.rows && right < game.columns
    next unless fits && (rectangle(top, left, bottom, right) & taken).empty?

    taken += rectangle(top - gap, left - gap, bottom + gap, right + gap)
    fleet << "#{name([top, left])}-#{name([bottom, right])}"
    return fleet.join(" ") if fleet.size == game.ships.size
  end
  "random" # A ship is bent, or there is too little room.
end

def fire(game, count)
  # EDIT 2: where you fire. game.board[row][column] is "." if you may fire there,
  # "o" for a miss, "x" for a hit, "*" for a sunk ship and "^" for land.
  cells = rectangle(0, 0, game.rows - 1, game.columns - 1)
  cells.select { |row, column| game.board[row][column] == "." }.sample(count)
end

def rectangle(top, left, bottom, right)
  [*top..bottom].product([*left..right])
end

def name(cell)
  "#{("A".ord + cell[0]).chr}#{cell[1] + 1}"
end

# The cells before any KEY=VALUE field. "A1-A3" is three.
def cells_in(line)
  line[/[^=]*/].scan(/[A-Z][-A-Z\d]+/).flat_map do |span|
    ends = span.split("-").map { |cell| [cell.ord - "A".ord, cell[1..].to_i - 1] }
    rectangle(*ends.first, *ends.last)
  end
end

$stdout.sync = true # Or an answer waits in a buffer, and the referee never sees it.
game = Game.new([])
ARGF.each_line do |line| # A transcript if one is named, or else standard input.
  word, *fields = line.split
  case word
  when "hello" then puts "ready keep" # keep: play many games in one process.
  when "game" then game = Game.new(fields[0] == "1" ? [] : game.revealed) # 1: new opponents.
  when "seed" then srand(fields[0].to_i) # The same seed then gives the same game.
  when "size" then game.rows, game.columns = fields.map(&:to_i)
  when "rule" then game.touching = fields[1] if fields[0] == "touching"
  when "ship" then game.ships << Ship.new(fields[0], fields[1].to_i, fields[2])
  when "land" then game.land = cells_in(line)
  when "place" then puts place(game)
  when "result"
    game.results << Result.new(fields[0], cells_in(line)[0], fields[2], line[/ ship=\K\S+/] || "")
  when "enemy" # The last one shown is the one that you fire at.
    game.enemy, game.board = fields[0], []
    names = line[/ afloat=\K\S+/].split(",")
    game.afloat = game.ships.select { |ship| names.include?(ship.name) }
  when /\A[A-Z]\z/ then game.board << fields[0] # A row of a board: its letter, then its cells.
  when "fire" then puts fire(game, fields[0].to_i).map { |cell| name(cell) }.join(" ")
  when "reveal" then game.revealed << cells_in(line)
  end
end
