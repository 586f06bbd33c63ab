import { call, Failure } from "../api";
import type { ImportRequest, Mends, OrderOfBattle } from "../wire";

const FILE_LIMIT = 10_000_000;

export const NO_MENDS: Mends = { lines: [], columns: [], sheet: null, layout: null };

export const readOrder = (given: ImportRequest, mends: Mends): Promise<OrderOfBattle> =>
  call("POST", "/muster/read", { body: { ...given, mends } });

/** A file goes as its bytes, since only the server can tell its encoding. */
export function fromFile(file: File): Promise<ImportRequest> {
  return new Promise((resolve, reject) => {
    const fail = (fault: string): void => reject(new Failure(`${file.name}: ${fault}`, 400));
    if (file.size > FILE_LIMIT) {
      return fail("it is over the limit of 10 MB; copy the units of one battle to a new file");
    }
    const reader = new FileReader();
    reader.onload = () => {
      const [, base64 = ""] = String(reader.result).split(";base64,");
      resolve({ name: file.name, base64 });
    };
    reader.onerror = () => fail("it cannot be opened; choose it again");
    reader.readAsDataURL(file);
  });
}
