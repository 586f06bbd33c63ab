import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "../common/bits";
import { Dialog } from "../common/Dialog";
import { useAnswer } from "../common/useAnswer";
import { type Answers, defaults } from "../panel/answers";
import { Fields } from "../panel/Fields";
import type { UnitId } from "../wire";
import { useClerk } from "./Clerk";

export function Overrule({ unit, onClose }: { unit: UnitId; onClose: () => void }): JSX.Element {
  const clerk = useClerk();
  const { value, error } = useAnswer(() => clerk.seat.inspect(unit), [unit]);
  const [changed, setChanged] = useState<Answers>();
  const [tried, setTried] = useState(false);
  const fields = value?.mend?.fields ?? [];
  const values = changed ?? defaults(fields);
  const overrule = async (): Promise<void> => {
    if (await clerk.act({ type: "override", unit, values })) onClose();
    else setTried(true);
  };
  const button = (
    <button type="button" class="primary" onClick={overrule}>
      Overrule
    </button>
  );
  return (
    <Dialog title={`Overrule ${clerk.title(unit)}`} class="small" onClose={onClose} buttons={button}>
      <Fields fields={fields} values={values} set={setChanged} />
      <Problem text={(tried ? clerk.refusal.value : error)?.message} />
    </Dialog>
  );
}
