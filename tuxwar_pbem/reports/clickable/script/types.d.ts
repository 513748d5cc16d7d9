// What `reports.clickable.data_of` gives the script, and the script's own records.

type Place = string;
type Point = [number, number];
type Value = string | number | string[] | Record<string, string>;
type Fields = Record<string, Value>;
type Child = Node | string | number | false | null | undefined | Child[];

/** Ink, width, the distance from dash to dash, and the share of that which is inked. */
type Stroke = [string, number, number, number];
type Ink = string | null;
type Part =
  | ["put", number, number, number]
  | ["scaled", number, number]
  | ["haloed", number, string]
  | ["tinted", number, string]
  | ["path", string, Ink, Ink, number]
  | ["box", [number, number, number, number], Ink, Ink, number, number]
  | ["disc", Point, number, Ink, Ink, number]
  | ["text", string, number, string, string, number, number]
  | ["strokes", string, Stroke[]]
  | ["pixels", string, number, number];

interface Terrain {
  word: string;
  fill: string;
  wet: boolean;
  growth: number | null;
}

interface Hexes {
  columns: number;
  rows: number;
  digits: number;
  first: Point;
  across: number;
  down: number;
  corners: Point[];
  /** Each hex's terrain, column by column. */
  ground: number[];
}

interface Atlas {
  size: Point;
  noun: string;
  terrains: Terrain[];
  hexes?: Hexes;
  /** Key, centre, terrain and outline. A line is a list of steps, x then y. */
  places?: [Place, Point, number, number[][]][];
  areas?: Place[];
  /** The line is without its two ends. */
  links?: [Place, Place, number[]][];
  sea?: { box: [number, number, number, number]; columns: number; cells: string };
  names: Record<Place, string>;
  foreign: Place[];
  backdrop: string | null;
  beneath: Part[];
  marks: Part[];
  scene: Part[];
  figures: Part[][];
  watched: Place[];
  tints: Record<Place, string>;
  arrows: { kind: string; path: Place[]; stroke: Stroke }[];
  focus: Place[];
  ink: string;
  lettering: string;
}

interface Offer {
  fields: Fields;
  place?: Place;
  pays?: Record<Place, number>;
  adds?: { type: string; cv: number; place: Place };
  grows?: Record<string, number>;
  removes?: string[];
  needs?: string[];
  claims?: string[];
}

interface Mode {
  label: string;
  key: string;
  fields: Fields;
  usual: string;
  stances: string[];
  waypoints?: boolean;
  beside?: string[];
}

interface Tree {
  places: Place[];
  before: number[];
  turns: number[];
}

interface Choice {
  key: string;
  label: string;
  pick: "one" | "several" | "cases" | "troops" | "neighbour";
  values?: string[];
  cases?: string[];
  none?: string;
  always?: boolean;
  /** It is asked only of troops whose order ends in one of these places. */
  at?: Place[];
  hint?: string;
}

interface StandingBlock {
  id: string;
  name?: string;
  type: string;
  cv: number;
  place: Place;
  /** Where it ends the turn. */
  end: Place;
  doing: string;
  /** It is carrying out an earlier turn's order. */
  busy: boolean;
}

interface Menu {
  blocks: StandingBlock[];
  /** The type and place of each block of the side's other commands. */
  others: [string, Place][];
  types: Record<string, { name: string; arm: string; stacks: boolean; troops: boolean; eats: boolean; ids: string[] }>;
  stacking: Record<string, number>;
  /** The class, place and number of the besieged blocks that take no room from a relief. */
  garrisons: [string, Place, number][];
  pp: Record<Place, number>;
  /** The pp that any city may draw on. */
  saved: number;
  offers: Offer[];
  spendAll: Fields | null;
  /** Orders with the player's own words under `key`. One that is about a block has its id under `block`. */
  texts: { label: string; key: string; block?: string }[];
  /** The commands that a new block may be for. */
  heirs: { key: string; seats: string[] };
  /** What to call a value, and a key with its value, where the sheet's own word is too bare. */
  words: Record<string, string>;
  phrases: Record<string, string>;
  modes: Record<string, Mode>;
  reach: Record<Place, { mode: string; blocks: string[]; tree: Tree }[]>;
  extras: Record<string, Fields[]>;
  unsupplied: Place[];
  resting: string;
  stances: Record<
    string,
    { meaning: string; against: Record<string, [string, boolean, string]>; holding: string[]; moving: string[] }
  >;
  choices: Choice[];
  odds: Record<Place, { enemy: string; from: [number, string][] }>;
}

interface SheetForm {
  title: string;
  next: string;
  /** How to place blocks, on the turn when that is done. */
  setup: string;
  open: boolean;
  head: Fields;
  address: string | null;
  subject: string;
  addressees: [string, string][];
  switches: [string, string, string][];
}

interface Data {
  atlas: Atlas;
  known: Record<Place, string[]>;
  replay: { path: Place[]; title: string; text: string[] }[];
  sheet: SheetForm;
  menu: Menu;
  draft: string;
  served?: Served;
}

/** What a page from a seat's link has besides. */
interface Served {
  /** The server gives another once there is news. An earlier turn's page has none. */
  stamp: string | null;
  practice: boolean;
  hints: boolean;
}

interface Verdict {
  accepted: boolean;
  message: string;
  warnings: string[];
  rule: string | null;
  written: string;
}

interface Receipt {
  orders: Verdict[];
  notes: string[];
  warnings: string[];
}

interface StandingSheet {
  standing: string;
  receipt: Receipt | null;
}

/** A block as it will be once the sheet's production is done. */
interface Block extends StandingBlock {
  /** What orders know it by. A new block's id changes if an earlier purchase is taken back. */
  ref: string;
  /** Its key in `Menu.reach` and `Menu.extras`. */
  mover: string;
}

interface Route {
  mode: string;
  /** The places to enter. */
  path: Place[];
  /** How many of them are entered this turn. */
  entered: number;
  turns: number;
}

interface Order {
  serial: number;
  /** For a force, all but its blocks and its route. */
  fields: Fields;
  /** Its number among the offers. */
  offer?: number;
  /** The key that holds the player's own words. */
  typed?: string;
  blocks?: string[];
  route?: Route;
}

interface Draft {
  orders: Order[];
  letters: { to: string; text: string }[];
  switches: Record<string, string>;
}

interface Ledger {
  blocks: Map<string, Block>;
  /** Each ordered block's order. */
  ordered: Map<string, Order>;
  pp: Record<Place, number>;
  saved: number;
  built: Record<string, number>;
  claimed: Set<string>;
  /** By class and place. */
  stacks: Map<string, number>;
  faults: Map<Order, string>;
}

/** Where a finished sheet goes. */
interface Outlet {
  /** The word on the button that opens `panel`. */
  label: string;
  panel: () => Child;
  /** Called with the sheet's text at the start, and whenever it changes. */
  changed?: (sheet: string) => void;
  /** Anything to show with an order, such as the checker's verdict on it. `index` is its place on the sheet. */
  remark?: (index: number) => Child;
  /** Anything to show at the top of the map's panel, such as a hint. */
  banner?: () => Child;
}
