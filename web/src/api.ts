import { recall } from "./common/memory";
import type * as wire from "./wire";

/** The server said no, or with status 0 could not be reached. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly rule: string | null = null,
  ) {
    super(message);
  }

  /** A proxy in front of a stopped server answers 502 to 504 in its place. */
  get unreachable(): boolean {
    return this.status === 0 || (this.status >= 502 && this.status <= 504);
  }
}

export const failure = (error: unknown): Failure =>
  error instanceof Failure ? error : new Failure(error instanceof Error ? error.message : String(error), 400);

/** Without a seat's `token`, the host's key is sent if this browser has one. */
type Given = { body?: unknown; file?: Blob; token?: string; signal?: AbortSignal };

function lost(): never {
  throw new Failure("Linstock cannot be reached. Is it still running?", 0);
}

async function send(method: string, route: string, given: Given = {}): Promise<Response> {
  const { body, file, token = recall<string>("host"), signal } = given;
  const headers = new Headers(method === "POST" ? { "Content-Type": "application/json" } : {});
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const request = { method, headers, signal, body: file ?? JSON.stringify(body) };
  const response = await fetch(`/api/v1${route}`, request).catch(lost);
  if (response.ok) return response;
  const said: Partial<wire.ApiError> = await response.json().catch(() => ({}));
  throw new Failure(said.error ?? `The server answered ${response.status}.`, response.status, said.rule);
}

export async function call<Reply>(method: string, route: string, given: Given = {}): Promise<Reply> {
  const response = await send(method, route, given);
  return response.status === 204 ? (undefined as Reply) : response.json().catch(lost);
}

const game = (id: string): string => `/games/${encodeURIComponent(id)}`;

/** The routes that need no seat. */
export const api = {
  server: (token?: string) => call<wire.ServerCard>("GET", "/server", { token }),
  rulesets: () => call<wire.RulesetCard[]>("GET", "/rulesets"),
  preBattle: (ruleset: string, body: wire.PreBattleRequest) =>
    call<wire.PreBattleReply>("POST", `/rulesets/${encodeURIComponent(ruleset)}/pre-battle`, { body }),
  handbook: (ruleset: string, body: wire.RulesRequest) =>
    call<wire.Handbook>("POST", `/rulesets/${encodeURIComponent(ruleset)}/handbook`, { body }),
  odds: (ruleset: string, body: wire.OddsRequest) =>
    call<wire.Reckoning[]>("POST", `/rulesets/${encodeURIComponent(ruleset)}/odds`, { body }),
  houseSets: () => call<wire.HouseSet[]>("GET", "/house-rules"),
  keepHouseSet: (body: wire.HouseSet) => call<wire.HouseSet>("POST", "/house-rules", { body }),
  discardHouseSet: (ruleset: string, name: string) =>
    call<undefined>("DELETE", `/house-rules/${[ruleset, name].map(encodeURIComponent).join("/")}`),
  scenarios: () => call<wire.ScenarioCard[]>("GET", "/scenarios"),
  check: (body: wire.CheckRequest) => call<wire.Setting>("POST", "/check", { body }),
  muster: (body: wire.CheckRequest) => call<wire.Muster>("POST", "/umpire/muster", { body }),
  umpire: (body: wire.NewUmpired) => call<wire.Seating>("POST", "/umpire", { body }),
  games: () => call<wire.GameListing[]>("GET", "/games"),
  create: (body: wire.NewGame) => call<wire.Seating>("POST", "/games", { body }),
  resume: (id: string) => call<wire.Seating>("POST", `${game(id)}/resume`),
  import: (file: Blob) => call<wire.Seating>("POST", "/games/import", { file }),
  delete: (id: string) => call<undefined>("DELETE", game(id)),
  company: (id: string) => call<wire.Company>("GET", `${game(id)}/company`),
  link: (id: string, holder: wire.Holder) =>
    call<wire.Link>("POST", `${game(id)}/links`, { body: { holder } }),
  standIn: (id: string, seat: number) => call<undefined>("POST", `${game(id)}/stand-in`, { body: { seat } }),
  async save(id: string, secrets: boolean): Promise<File> {
    const response = await send("GET", `${game(id)}/save${secrets ? "?secrets=true" : ""}`);
    const name = /filename="(.+?)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
    return new File([await response.blob().catch(lost)], name ?? `${id}.json`);
  },
};

/** The routes that change a game, with their bodies. Each replies with the new state. */
export type Changes = {
  actions: wire.ActionRequest;
  undo: wire.UndoRequest;
  rewind: wire.RewindRequest;
  consent: wire.ConsentRequest;
  standing: wire.StandingRequest;
  delegate: wire.DelegateRequest;
  "typed-dice": wire.TypedDiceRequest;
};

/** How long a change waits for its reply, in milliseconds. It is never sent again unasked. */
const PATIENCE = 30_000;

/** The routes of one seat at one game. */
export class Seat {
  constructor(
    private readonly id: string,
    readonly token: string,
  ) {}

  private ask<Reply>(method: string, route: string, given: Given = {}): Promise<Reply> {
    return call(method, game(this.id) + route, { ...given, token: this.token });
  }

  /** With `after`, waits for the game to differ from that version. */
  state(after?: number, signal?: AbortSignal): Promise<wire.GameState> {
    return this.ask("GET", after === undefined ? "" : `?after=${after}`, { signal });
  }

  /** Whose this token is, and how the game stands. */
  async glance(umpired: boolean): Promise<Pick<wire.Desk, "holder" | "seats" | "view" | "result">> {
    if (umpired) return this.desk(1);
    const state = await this.state();
    return { ...state, holder: state.seat ?? "watcher" };
  }

  socket(): WebSocket {
    return new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/v1${game(this.id)}/live`);
  }

  company(): Promise<wire.Company> {
    return this.ask("GET", "/company");
  }

  name(name: string): Promise<wire.Company> {
    return this.ask("POST", "/name", { body: { name } });
  }

  chat(): Promise<wire.Message[]> {
    return this.ask("GET", "/chat");
  }

  say(body: wire.Saying): Promise<undefined> {
    return this.ask("POST", "/chat", { body });
  }

  setting(): Promise<wire.Setting> {
    return this.ask("GET", "/setting");
  }

  history(from: number, cuts: number): Promise<wire.Beats> {
    return this.ask("GET", `/history?from=${from}&cuts=${cuts}`);
  }

  preview(intent: wire.Intent): Promise<wire.Preview> {
    return this.ask("POST", "/preview", { body: intent });
  }

  inspect(unit: wire.UnitId, other?: wire.UnitId): Promise<wire.Inspection> {
    return this.ask("GET", `/inspect?unit=${unit}${other === undefined ? "" : `&other=${other}`}`);
  }

  hint(general: wire.General): Promise<wire.Hint> {
    return this.ask("GET", `/hint?general=${general}`);
  }

  thinking(): Promise<wire.Thinking> {
    return this.ask("GET", "/thinking");
  }

  report(): Promise<wire.EndReport> {
    return this.ask("GET", "/report");
  }

  /** For an umpire, with so many of the journal's latest entries. */
  desk(entries: number): Promise<wire.Desk> {
    return this.ask("GET", `/umpire?entries=${entries}`);
  }

  enter(body: wire.Entering, entries: number): Promise<wire.Desk> {
    return this.ask("POST", `/umpire?entries=${entries}`, { body, signal: AbortSignal.timeout(PATIENCE) });
  }

  read(body: wire.Entering): Promise<wire.Reading> {
    return this.ask("POST", "/umpire/read", { body });
  }

  earlier({ entry, part }: wire.Earlier): Promise<wire.Prompt> {
    return this.ask("GET", `/umpire/earlier?entry=${entry}&part=${part}`);
  }

  survivors(): Promise<string> {
    return this.ask("GET", "/umpire/survivors");
  }

  change<Route extends keyof Changes>(route: Route, body: Changes[Route]): Promise<wire.GameState> {
    return this.ask("POST", `/${route}`, { body, signal: AbortSignal.timeout(PATIENCE) });
  }
}
