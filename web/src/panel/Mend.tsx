import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { submitted } from "../common/submitted";
import { useTable } from "../table/context";
import type { Form, UnitId } from "../wire";
import { defaults, given } from "./answers";
import { Fields } from "./Fields";

/** A piece's state, to be changed as an override. */
export function Mend({ unit, form }: { unit: UnitId; form: Form }): JSX.Element {
  const { game } = useTable();
  const [values, setValues] = useState(() => defaults(form.fields));
  return (
    <form
      class="question"
      onSubmit={submitted(() => game.act({ type: "override", unit, values: given(values) }))}
    >
      <h2>{form.title}</h2>
      <Fields fields={form.fields} values={values} set={setValues} />
      <div class="actions">
        <button type="submit" class="primary">
          Override
        </button>
      </div>
    </form>
  );
}
