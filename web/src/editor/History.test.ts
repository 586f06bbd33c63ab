import { expect, test } from "vitest";
import { History } from "./History";

test("undo and redo walk the changes, and a new change drops what was undone", () => {
  const history = new History("a");
  for (const next of ["b", "c"]) history.change(next);
  history.undo();
  history.undo();
  history.undo();
  expect([history.now.value, history.canUndo.value]).toEqual(["a", false]);
  history.redo();
  expect(history.now.value).toBe("b");
  history.change("d");
  history.redo();
  expect([history.now.value, history.canRedo.value]).toEqual(["d", false]);
});

test("a run of typing is undone as one, but never joined to what came before an undo", () => {
  const history = new History("");
  for (const next of ["H", "Ho"]) history.change(next, "briefing");
  history.change("Ho!");
  history.undo();
  history.change("Hold", "briefing");
  history.undo();
  expect(history.now.value).toBe("Ho");
  history.undo();
  expect(history.now.value).toBe("");
});
