import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api, type Failure, failure } from "../api";
import { Confirm, Dialog } from "../common/Dialog";
import { hosting } from "../common/host";
import { stopped } from "../common/words";

/** In milliseconds: long enough for the browser to have read the file. */
const LINGER = 60_000;

/** With `link`, it is those words in place of a button. */
type Props = { id: string; shared: boolean; link?: string };

/** The host's button that saves a game to a file. Among friends no secret may leave with it. */
export function Export({ id, shared, link }: Props): JSX.Element | null {
  const [refusal, setRefusal] = useState<Failure | null>(null);
  const close = (): void => setRefusal(null);
  const save = async (secrets: boolean): Promise<void> => {
    close();
    try {
      const file = await api.save(id, secrets);
      const link = document.createElement("a");
      link.href = URL.createObjectURL(file);
      link.download = file.name;
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), LINGER);
    } catch (thrown) {
      setRefusal(failure(thrown));
    }
  };
  if (!hosting.value) return null;
  return (
    <>
      <button type="button" class={link && "link"} onClick={() => save(false)}>
        {link ?? "Export"}
      </button>
      {refusal?.status === 409 && !shared ? (
        <Confirm
          title="Export it with its secrets?"
          text="The game is not over, and the file will hold what each side is hiding from the other. Anybody who reads it will know."
          yes="Export it all"
          no="Not now"
          onYes={() => save(true)}
          onNo={close}
        />
      ) : (
        refusal && (
          <Dialog title="It cannot be exported now" class="small" onClose={close}>
            <p>{stopped(refusal.message)}</p>
          </Dialog>
        )
      )}
    </>
  );
}
