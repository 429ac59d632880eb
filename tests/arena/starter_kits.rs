//! Each starter kit, from `referee new` to the end of real games.
//!
//! A kit is built here as for a debugger. `sandbox/runtimes.rs` plays the line that `new` prints.

use crate::support::scripted::{assert_clean_game, assert_refused, lines_starting};
use crate::support::{Scratch, assert_contains, is_installed};

/// No limits, so that a busy machine causes no timeout.
const OPTIONS: &str = "-q -t 0 --startup 0 --seed 1 --transcripts seen";

/// Between them: land, bent ships, many shots, every `announce` rule, four seats and wide rows.
/// Each comes with whether a kit can place its fleet itself.
const GAMES: [(&str, bool); 3] = [
    (
        "-f islands --fleet 4,3,3,3,2,2,2,2,1 --rule shots=salvo --rule announce=none -p3 random",
        true,
    ),
    ("-f sheep7 --rule again=yes --rule announce=hit -p3 parity -p4 random", false),
    ("-s 26 --rule shots=200 --rule announce=cells --rule touching=corners", true),
];

/// Two games against the same opponents and one against new ones, with lines and fields that no
/// kit knows. The first fleet is bent, the second cannot fit, and the third fits in one way.
const TRANSCRIPT: &str = "\
hello battleship 1 | game 1 2 | seat p1 3 | seed 9007199254740991 | size 3 12 depth=4 | \
weather A1 fog | rule touching no | rule fog yes | ship tug 2 SS speed=2 | ship tug-2 3 SS/S. | \
ship boat 1 S | land A12 C1 tide=B2 | place | placed A1-A2 A4,A5,B4 C9 | result p2 B10 hit | \
incoming p3 A1 hit ship=tug | result p3 A1 miss | seen p3 A2 miss by=p2 | \
result p2 B11 sunk ship=tug cells=B10,B11 flagship=boat | \
own afloat=tug,tug-2,boat | A xS.SS......^ | B ...S........ | C ^.......S... | \
enemy p3 afloat=tug,tug-2,boat | A oo.........^ | B ............ | C ^........... | \
enemy p2 afloat=tug-2,boat mood=calm | A ...........^ | B .........**. | C ^........... dry=1 | \
fire 1 hurry=no | reveal p2 B10-B11 A1,A2,B1 C5 | reveal p3 B12-C12 A4,A5,B4 C3 best=C3 | \
end loss | game 2 2 | seed 1 | size 1 3 | rule touching yes | ship one 2 SS | ship two 2 SS | \
place | enemy p3 afloat=two | A oo. | fire 1 | reveal p3 A1-A2 | end loss | \
game 1 1 | seed 2 | size 1 4 | rule touching corners | ship one 2 SS | land A1 A2 | place | \
result p2 A3 hit ship=one | enemy p2 afloat=one | A ^^x. | fire 1 | ";

/// At each `fire`: the size, `touching`, the land, the ships, the enemy, its board, its ships
/// afloat, the results and the revealed fleets.
const STATES: &str = "
    3 12 no A12 C1 tug:2:SS tug-2:3:SS/S. boat:1:S
    p2 ...........^ .........**. ^........... tug-2:3:SS/S. boat:1:S
    p2:B10:hit: p3:A1:miss: p2:B11:sunk:tug

    1 3 yes one:2:SS two:2:SS p3 oo. two:2:SS
    fleet B10 B11 A1 A2 B1 C5 fleet B12 C12 A4 A5 B4 C3

    1 4 corners A1 A2 one:2:SS p2 ^^x. one:2:SS p2:A3:hit:one";

/// A kit in a scratch folder, and the command that runs it.
struct Kit {
    scratch: Scratch,
    command: &'static str,
}

impl Kit {
    /// Puts `probe`, which prints the state to standard error, at `EDIT 2`, and builds the kit.
    fn new(language: &str, file: &str, build: &str, command: &'static str, probe: &str) -> Self {
        let scratch = Scratch::new();
        assert_contains(&scratch.run(&format!("referee new {language} .")).ok(), file);
        let source = scratch.read(file);
        assert_contains(&source, "EDIT 1");
        let mark = source.lines().find(|line| line.contains("EDIT 2")).unwrap();
        scratch.write(file, source.replace(mark, &format!("{probe}\n{mark}")));
        scratch.shell(build).ok();
        Self { scratch, command }
    }

    fn assert_plays_every_rule(&self) {
        let Self { scratch, command } = self;
        for (rules, is_placed) in GAMES {
            let log = scratch.run(&format!("referee -p1 '{command}' -p2 random {rules} {OPTIONS}"));
            assert_clean_game(scratch, &log.ok());
            let answers = scratch.read("seen/game-1.p1.stdout");
            assert!(answers.starts_with("ready keep\n"), "{answers}");
            assert_eq!(!answers.contains("random"), is_placed, "{rules}: {answers}");
        }
    }

    fn assert_repeats_a_later_game(&self) {
        let Self { scratch, command } = self;
        let games = "-n 5 -f russian --rule shots=50 --logs match.log";
        scratch.run(&format!("referee match -p1 '{command}' -p2 random {games} {OPTIONS}")).ok();
        let log = scratch.read("match.log");
        assert!(lines_starting(&log, &["fault"]).is_empty(), "{log}");
        let fleet = |answers: &str| answers.lines().find(|it| it.contains('-')).unwrap().to_owned();
        let [third, fifth] = [3, 5].map(|n| scratch.read(&format!("seen/game-{n}.p1.stdout")));
        assert_ne!(fleet(&third), fleet(&fifth));
        let again = scratch.run(&format!("{command} seen/game-5.p1.stdin")).ok();
        assert_eq!(after_ready(&again), after_ready(&fifth));
    }

    fn assert_knows_the_state(&self) {
        self.scratch.write("transcript", TRANSCRIPT.replace(" | ", "\n"));
        let run = self.scratch.run(&format!("{} transcript", self.command)).assert_status(0);
        assert_eq!(words(&run.stderr), words(STATES));
        let answers = words(after_ready(&run.stdout));
        assert!(matches!(answers[..], ["random", _, "random", "A3", "A3-A4", "A4"]), "{run:?}");
    }
}

fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

fn after_ready(answers: &str) -> &str {
    answers.trim_start_matches("ready keep\n")
}

fn try_kit(language: &str, file: &str, build: &str, command: &'static str, probe: &str) {
    if is_installed(words(&format!("{build} {command}"))[0]) {
        let kit = Kit::new(language, file, build, command, probe);
        kit.assert_plays_every_rule();
        kit.assert_repeats_a_later_game();
        kit.assert_knows_the_state();
    }
}

#[test]
fn the_python_kit_works() {
    let probe = r#"
    import sys
    ships = lambda ships: [f"{s.name}:{s.length}:{s.shape}" for s in ships]
    print(game.rows, game.columns, game.touching, *map(name, game.land), *ships(game.ships),
          game.enemy, *game.board, *ships(game.afloat),
          *(f"{r.seat}:{name(r.cell)}:{r.outcome}:{r.ship}" for r in game.results),
          *(" ".join(["fleet", *map(name, fleet)]) for fleet in game.revealed), file=sys.stderr)"#;
    try_kit("python", "bot.py", "", "python3 bot.py", probe);
}

#[test]
fn the_javascript_kit_works() {
    let probe = r#"
        const ship = (s) => `${s.name}:${s.length}:${s.shape}`;
        console.error([game.rows, game.columns, game.touching, game.land.map(name),
            game.ships.map(ship), game.enemy, game.board, game.afloat.map(ship),
            game.results.map((r) => `${r.seat}:${name(r.cell)}:${r.outcome}:${r.ship}`),
            game.revealed.map((fleet) => ["fleet", fleet.map(name)])].flat(3).join(" "));"#;
    try_kit("javascript", "bot.js", "", "node bot.js", probe);
}

#[test]
fn the_ruby_kit_works() {
    let probe = r#"
        ship = proc { |s| [s.name, s.length, s.shape].join(":") }
        warn [game.rows, game.columns, game.touching, game.land.map { name(_1) },
            game.ships.map(&ship), game.enemy, game.board, game.afloat.map(&ship),
            game.results.map { |r| [r.seat, name(r.cell), r.outcome, r.ship].join(":") },
            game.revealed.map { |fleet| ["fleet", fleet.map { name(_1) }] }].join(" ")"#;
    try_kit("ruby", "bot.rb", "", "ruby bot.rb", probe);
}

#[test]
fn the_sh_kit_works() {
    let probe = r#"
        echo $rows $columns $touching $land $ships $enemy $board $afloat $results >&2
        printf %s "$revealed" | while read -r fleet; do echo fleet $fleet >&2; done"#;
    try_kit("sh", "bot.sh", "", "sh bot.sh", probe);
}

#[test]
fn the_c_kit_works() {
    let probe = r#"
        #define SAY(count, ...) for (int i = 0; i < count; i++) fprintf(stderr, __VA_ARGS__)
        #define CELL(cell) 'A' + cell.row, cell.column + 1
        #define SHIP(ship) "%s:%d:%s ", (ship).name, (ship).length, (ship).shape
        SAY(1, "%d %d %s ", game.rows, game.columns, game.touching);
        SAY(game.land.count, "%c%d ", CELL(game.land.at[i]));
        SAY(game.ship_count, SHIP(game.ships[i]));
        SAY(1, "%s ", game.enemy);
        SAY(game.rows, "%s ", game.board[i]);
        SAY(game.afloat_count, SHIP(*game.afloat[i]));
        for (Result *r = game.results; r < game.results + game.result_count; r++)
            SAY(1, "%s:%c%d:%s:%s ", r->seat, CELL(r->cell), r->outcome, r->ship);
        for (Cells *f = game.revealed; f < game.revealed + game.revealed_count; f++)
            SAY(f->count, "%s%c%d ", i ? "" : "fleet ", CELL(f->at[i]));"#;
    try_kit("c", "bot.c", "cc -fsanitize=address bot.c -o bot", "./bot", probe);
}

#[test]
fn the_cpp_kit_works() {
    let probe = r#"
        auto& out = std::clog << game.rows << " " << game.columns << " " << game.touching << " ";
        for (auto cell : game.land) out << name(cell) << " ";
        for (auto s : game.ships) out << s.name << ":" << s.length << ":" << s.shape << " ";
        out << game.enemy << " ";
        for (auto row : game.board) out << row << " ";
        for (auto s : game.afloat) out << s.name << ":" << s.length << ":" << s.shape << " ";
        for (auto r : game.results)
            out << r.seat + ":" + name(r.cell) + ":" + r.outcome + ":" + r.ship + " ";
        for (auto fleet : game.revealed) {
            out << "fleet ";
            for (auto cell : fleet) out << name(cell) + " ";
        }"#;
    try_kit("cpp", "bot.cpp", "c++ -std=c++17 bot.cpp -o bot", "./bot", probe);
}

#[test]
fn the_csharp_kit_works() {
    let probe = r#"
        Func<Ship, string> ship = s => $"{s.Name}:{s.Length}:{s.Shape}";
        Console.Error.WriteLine(string.Join(" ", new[] {
            new[] { $"{game.Rows} {game.Columns} {game.Touching}" }, game.Land.Select(Name),
            game.Ships.Select(ship), new[] { game.Enemy }, game.Board, game.Afloat.Select(ship),
            game.Results.Select(r => $"{r.Seat}:{Name(r.Cell)}:{r.Outcome}:{r.Ship}"),
            game.Revealed.SelectMany(fleet => fleet.Select(Name).Prepend("fleet")),
        }.SelectMany(words => words)));"#;
    try_kit("csharp", "Bot.cs", "mcs Bot.cs", "mono Bot.exe", probe);
}

#[test]
fn the_rust_kit_works() {
    let probe = r#"
        let cells = |cells: &[Cell]| String::from_iter(cells.iter().map(|&cell| name(cell) + " "));
        let ship = |s: &Ship| eprint!("{}:{}:{} ", s.name, s.length, s.shape);
        eprint!("{} {} {} {}", game.rows, game.columns, game.touching, cells(&game.land));
        game.ships.iter().for_each(ship);
        eprint!("{} ", game.enemy);
        game.board.iter().for_each(|row| eprint!("{} ", String::from_iter(row)));
        game.afloat.iter().for_each(ship);
        for r in &game.results { eprint!("{}:{}:{}:{} ", r.seat, name(r.cell), r.outcome, r.ship) }
        game.revealed.iter().for_each(|fleet| eprint!("fleet {}", cells(fleet)));"#;
    try_kit("rust", "bot.rs", "rustc --edition 2021 bot.rs", "./bot", probe);
}

#[test]
fn the_java_kit_works() {
    let probe = r#"
        StringJoiner out = new StringJoiner(" ");
        out.add(game.rows + " " + game.columns + " " + game.touching);
        for (Cell cell : game.land) out.add(name(cell));
        for (Ship s : game.ships) out.add(s.name + ":" + s.length + ":" + s.shape);
        out.add(game.enemy).add(String.join(" ", game.board));
        for (Ship s : game.afloat) out.add(s.name + ":" + s.length + ":" + s.shape);
        for (Result r : game.results)
            out.add(String.join(":", r.seat, name(r.cell), r.outcome, r.ship));
        for (List<Cell> fleet : game.revealed) {
            out.add("fleet");
            for (Cell cell : fleet) out.add(name(cell));
        }
        System.err.println(out);"#;
    let build = "javac -J-XX:TieredStopAtLevel=1 Bot.java";
    try_kit("java", "Bot.java", build, "java -XX:TieredStopAtLevel=1 Bot", probe);
}

#[test]
fn the_go_kit_works() {
    let probe = r#"
        say := func(format string, values ...any) { fmt.Fprintf(os.Stderr, format+" ", values...) }
        say("%d %d %s", game.rows, game.columns, game.touching)
        for _, cell := range game.land { say(name(cell)) }
        for _, s := range game.ships { say("%s:%d:%s", s.name, s.length, s.shape) }
        say("%s %s", game.enemy, strings.Join(game.board, " "))
        for _, s := range game.afloat { say("%s:%d:%s", s.name, s.length, s.shape) }
        for _, r := range game.results {
            say("%s:%s:%s:%s", r.seat, name(r.cell), r.outcome, r.ship)
        }
        for _, fleet := range game.revealed {
            say("fleet")
            for _, cell := range fleet { say(name(cell)) }
        }"#;
    try_kit("go", "bot.go", "go build bot.go", "./bot", probe);
}

#[test]
fn the_kits_of_the_other_games_read_a_transcript() {
    for (game, language, tool, build, command) in [
        ("filler", "python", "python3", "", "python3 bot.py"),
        ("filler", "c", "cc", "cc bot.c -o bot", "./bot"),
        ("escape", "python", "python3", "", "python3 bot.py"),
    ] {
        if is_installed(tool) {
            let scratch = Scratch::new();
            scratch.shell(&format!("referee new {language} . --game {game}\n{build}")).ok();
            scratch
                .run(&format!("referee --game {game} -p1 '{command}' -p2 random {OPTIONS}"))
                .ok();
            let again = scratch.run(&format!("{command} seen/game-1.p1.stdin")).ok();
            assert!(again.lines().count() > 3, "{again}");
            assert_eq!(again, scratch.read("seen/game-1.p1.stdout"));
        }
    }
}

#[test]
fn a_kit_never_overwrites_a_bot() {
    let scratch = Scratch::with_file("bot.py", "a week's work");
    assert_refused(&scratch, "referee new python .", &["there already", "another folder"]);
    assert_eq!(scratch.read("bot.py"), "a week's work");
}
