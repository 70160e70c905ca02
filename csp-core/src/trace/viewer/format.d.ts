// The records of docs/trace-format.md, as far as the page reads them.

/** Whole numbers that a double cannot hold are read as `bigint`. */
type Value = number | bigint;

/** Ascending, disjoint, inclusive ranges. */
type Values = [Value, Value][];

interface Start {
  event: "start";
  title: string;
  variables: Variable[];
  constraints: { name: string; text: string; scope: number[] }[];
  grids: { name: string; columns: number; cells: (number | null)[] }[];
  picture?: Picture;
  filtered: boolean;
  max_depth?: number;
}

interface Picture {
  before: string;
  marks: [number, Value, string][];
  after: string;
}

interface Narrowing {
  depth: number;
  var: number;
  removed: Values;
  left: Values;
}

interface Caused {
  cause:
    | "constraint"
    | "derived"
    | "objective"
    | "empty"
    | "nogood"
    | "loop"
    | "found"
    | "explored"
    | "earlier"
    | "search";
  id: number;
  /** These are looked up from `cause` and `id` on loading. */
  constraints: number[];
  scope?: number[];
  text?: string;
  nogood?: Nogood;
}

type Relation = "=" | "!=" | "<=" | ">=" | "not in";

interface Nogood {
  event: "nogood";
  id: number;
  conditions: [variable: number, relation: Relation, value: Value][];
  auxiliary?: string[];
}

interface Learned {
  event: "learned";
  depth: number;
  id: number;
  new: boolean;
  /** These are looked up on loading. */
  nogood: Nogood;
  scope: number[];
}

interface Auxiliary {
  event: "auxiliary";
  depth: number;
  statement: string;
}

interface Switch {
  event: "switch";
  depth: number;
  search: number;
  method: "depth-first" | "learning";
}

interface Decision extends Narrowing {
  event: "decision";
  kind: "choice" | "refutation" | "assumption";
  relation: Relation;
  value: Value;
}

interface Pruning extends Narrowing, Caused {
  event: "pruning";
}

interface Failure extends Caused {
  event: "failure";
  depth: number;
  why?: string;
}

/** It begins a step of a walk-through. */
interface Move {
  event: "move";
  depth: number;
  says: string;
  scope: number[];
}

interface Objective {
  var: number;
  goal: "minimize" | "maximize";
  value: Value;
}

interface Truncated {
  event: "truncated";
  events: number;
  bytes?: number;
}

interface End {
  event: "end";
  decisions: number;
  failures: number;
  solutions: number;
  nogoods?: number;
  status?: string;
  objective?: Objective;
  remarks?: string[];
}

type Step =
  | Start
  | Decision
  | Pruning
  | Failure
  | Learned
  | Auxiliary
  | (Auxiliary & Caused)
  | Switch
  | Move
  | { event: "backtrack"; depth: number; from?: number }
  | { event: "reset" | "restart" | "repeat"; depth: number }
  | { event: "solution"; depth: number; values: Value[]; objective?: Objective }
  | Truncated
  | End;

type Line =
  | Step
  | Nogood
  | { event: "derivation"; id: number; constraints: number[]; scope: number[]; text?: string };

interface Variable {
  name: string;
  domain: Values;
  names?: [Value, string][];
  helper?: boolean;
}
