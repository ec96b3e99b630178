interface Example {
  title: string;
  remark: string;
  /** As a file would hold it. */
  text: string;
}

const example = (title: string, remark: string, header: string[], rows: string[]): Example => ({
  title,
  remark,
  text: [...header, "", ...rows].join("\n"),
});

const ICE = ["rule: roll", "minimize: moves"];

/** A first visit opens on the first. */
export const EXAMPLES: readonly [Example, ...Example[]] = [
  example("The long way round", "Ice, with one of each tile. Each matters.", ICE, [
    "...#.......",
    ".#O.#.#....",
    ".#...#.....",
    ".1...../#..",
    "...#.......",
    ".v..S.#..._",
    "..........G",
    "#....1.....",
    "##...#.....",
  ]),
  example(
    "The rolling ball",
    "From the README: it comes to rest after 12 cells.",
    ["rule: roll"],
    ["..#.S", ".....", "...#.", "##.##", "....G"],
  ),
  example(
    "Count Luck",
    "From the README: a walk with three decisions.",
    [],
    [".X.X......X", ".X*.X.XXX.X", ".XX.X.XM...", "......XXXX."],
  ),
  example(
    "Backstops",
    "Push crates to where they will stop the ball.",
    [...ICE, "legend: $=crate"],
    [
      "...#....",
      ".....##.",
      "....#..#",
      ".#..S.$.",
      ".....#..",
      "#......G",
      ".#.$....",
      "...#.#..",
    ],
  ),
  example(
    "Under lock and key",
    "A key, a door, a mirror and a portal.",
    [...ICE, "legend: a=key", "legend: A=door"],
    [
      "..O..G#.#.#",
      ".#.........",
      "........#.1",
      ".....#.##..",
      "..#..#\\A...",
      "......._a..",
      "S.#........",
      "#1...#.....",
      "......#....",
    ],
  ),
  example(
    "The storeroom",
    "Sokoban: a crate on every target.",
    [],
    ["########", "#   #  #", "# $  $ #", "#  ## .#", "#@ $ ..#", "########"],
  ),
  example(
    "Three robots",
    "B and C must help A to stop on the goal.",
    ["rule: pieces", "minimize: moves"],
    ["#B.##.#", "......#", ".#...#.", "....CG#", "#..#.##", ".....#.", "A..#..."],
  ),
  example(
    "Wet paint",
    "Roll over every cell.",
    [...ICE, "collect: all"],
    ["S...#..", ".##.#..", ".#.....", "...##.#", "#......"],
  ),
  example(
    "Hedges",
    "A perfect maze of thin walls.",
    ["rule: step"],
    [
      "+-+-+-+-+-+-+-+-+-+",
      "|S    |       |   |",
      "+-+-+ + +-+-+ + + +",
      "|     | |   |   | |",
      "+ +-+-+ + + +-+-+ +",
      "|   |     | |     |",
      "+ + +-+-+-+ + +-+-+",
      "| |         | |   |",
      "+ +-+-+ +-+-+ +-+ +",
      "|     | |   |     |",
      "+-+-+ + + + +-+-+ +",
      "|     |   |     |G|",
      "+-+-+-+-+-+-+-+-+-+",
    ],
  ),
  example(
    "The marsh",
    "Hexagons, where mud costs more to cross.",
    ["hex-layout: odd-r", "weights: true"],
    ["111551111", "S15995#11", "11599#111", "1#159951G", "1#1155#11", "11#111151", "111115551"],
  ),
];
