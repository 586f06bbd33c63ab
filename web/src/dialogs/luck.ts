import type { SideLuck } from "../wire";

/** How a side's dice served it, judged by how many standard deviations they were from the expected. */
export function luckWords({ dice, successes, expected, deviation }: SideLuck): string {
  if (!dice) return "There were no rolls to judge their luck by";
  const off = deviation > 0 ? (successes - expected) / deviation : 0;
  if (Math.abs(off) < 1) return "Ordinary luck";
  return `${Math.abs(off) < 2 ? "Rather" : "Very"} ${off > 0 ? "lucky" : "unlucky"}`;
}
