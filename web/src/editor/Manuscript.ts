import { batch, computed, effect, signal } from "@preact/signals";
import { failure } from "../api";
import { Latest } from "../game/Latest";
import type { Doc, Enlisted, Flaw, Proof } from "../wire";
import { type Papers, staff } from "./api";
import { keyOf } from "./doc";
import { type Draft, draftOf, isSaved, keepDraft, storageKey, type Work } from "./drafts";
import { History } from "./History";
import type { Proved } from "./pieces";

const RETRY = 2000;

const workOf = ({ doc, picture, house, assumed }: Work): Work => ({ doc, picture, house, assumed });

/** A scenario in the making. Every change to it is saved, proved by the server and open to undo. */
export class Manuscript {
  readonly history: History<Work>;
  readonly doc = computed(() => this.history.now.value.doc);
  readonly house = computed(() => this.history.now.value.house);
  readonly typing = signal<string | undefined>(undefined);
  readonly assumed = computed(() => this.history.now.value.assumed);
  readonly saved = signal(true);
  /** Why there is no proof of the latest change. */
  readonly unproved = signal<string | undefined>(undefined);
  /** Why something that was asked for could not be done. */
  readonly notice = signal<string | undefined>(undefined);

  private readonly prover = new Latest<Papers, Proof>(staff.proof, (thrown) => {
    const { message, unreachable } = failure(thrown);
    this.unproved.value = message;
    if (unreachable) setTimeout(() => this.open && this.prove(), RETRY);
  });
  readonly proved = computed((): Proved | undefined => {
    const heard = this.prover.heard.value;
    return heard ? { doc: heard.question.doc, proof: heard.reply } : undefined;
  });
  readonly proof = computed(() => this.proved.value?.proof);
  readonly faults = computed((): Flaw[] => this.proof.value?.faults ?? []);
  /** What the rule set made of each table, by its path. */
  readonly mustered = computed(() => new Map(this.proof.value?.tables.map((one) => [keyOf(one.path), one])));
  private open = false;
  /** As last stored or read, so that merely opening a draft writes nothing. */
  private stored = "";

  constructor(
    readonly id: string,
    draft: Draft,
  ) {
    this.history = new History(workOf(draft));
    this.adopt(draft);
  }

  private get state(): Omit<Draft, "updated"> {
    return { ...this.history.now.value, typing: this.typing.value };
  }

  /** Takes up what another window has saved. Undo goes back to this window's own. */
  private adopt(draft: Draft | undefined): void {
    if (!draft) return;
    batch(() => {
      const work = workOf(draft);
      if (JSON.stringify(work) !== JSON.stringify(workOf(this.history.now.value)))
        this.history.change(work, "adopted");
      this.typing.value = draft.typing;

      this.saved.value = isSaved(this.id);
      this.stored = JSON.stringify(this.state);
    });
  }

  /** Saves and proves until the returned function is called. */
  follow(): () => void {
    this.open = true;
    this.adopt(draftOf(this.id));
    const elsewhere = ({ key }: StorageEvent): void => {
      if (key === storageKey(this.id) && this.saved.value) this.adopt(draftOf(this.id));
    };
    addEventListener("storage", elsewhere);
    const stops = [
      effect(() => {
        if (JSON.stringify(this.state) !== this.stored) this.save();
      }),
      effect(() => this.prove()),
      effect(() => {
        if (this.proved.value) this.unproved.value = undefined;
      }),
    ];
    return () => {
      this.open = false;
      removeEventListener("storage", elsewhere);
      for (const stop of stops) stop();
    };
  }

  private save(): void {
    this.stored = JSON.stringify(this.state);
    this.saved.value = keepDraft(this.id, { ...this.state, updated: Date.now() });
  }

  private get papers(): Papers {
    return { doc: this.doc.value, house: this.house.value?.text };
  }

  private prove(): void {
    this.prover.ask(this.papers);
  }

  /** The proof of the file as it now stands. */
  async settled(): Promise<Proof> {
    return (await this.prover.final()) ?? staff.proof(this.papers);
  }

  change(work: Partial<Work>, run?: string): void {
    this.history.change({ ...this.history.now.value, ...work }, run);
  }

  edit(doc: Doc, run?: string, assumed = this.assumed.value): void {
    const before = this.doc.value;
    // House rules belong to one rule set.
    const house = doc.ruleset === before.ruleset ? this.house.value : undefined;
    if (doc !== before) this.change({ doc, house, assumed }, run);
  }

  /** Shows why, if it fails. */
  async attempt(work: () => Promise<unknown>): Promise<void> {
    this.notice.value = undefined;
    try {
      await work();
    } catch (thrown) {
      this.notice.value = failure(thrown).message;
    }
  }

  /** Has the server rewrite the file; and again if it was edited meanwhile, so that no edit is lost. */
  async rewrite(ask: (papers: Papers) => Promise<Enlisted>): Promise<void> {
    const { papers } = this;
    const { doc, assumed } = await ask(papers);
    if (papers.doc !== this.doc.value) return this.rewrite(ask);
    const earlier = doc.ruleset === papers.doc.ruleset ? (this.assumed.value ?? []) : [];
    this.edit(doc, undefined, [...new Set([...earlier, ...assumed])]);
  }

  redraw(ask: (papers: Papers) => Promise<Doc>): Promise<void> {
    return this.attempt(() => this.rewrite(async (papers) => ({ doc: await ask(papers), assumed: [] })));
  }
}
