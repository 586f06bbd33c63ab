/** Cuts a sentence at every name that it holds, the longest first. The odd pieces are the names. */
export function cutAtAnyName(text: string, names: string[]): string[] {
  const held = names.filter((name) => name && text.includes(name)).toSorted((a, b) => b.length - a.length);
  if (!held.length) return [text];
  const patterns = held.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return text.split(new RegExp(`(?<![\\p{L}\\d])(${patterns.join("|")})(?![\\p{L}\\d]|'s )`, "u"));
}
