import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import { server } from "../common/host";

function QrCode({ text, label }: { text: string; label: string }): JSX.Element {
  const { data, size } = useMemo(() => encode(text, { border: 4 }), [text]);
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label}>
      <rect width={size} height={size} />
      <path d={squares.join("")} />
    </svg>
  );
}

type Props = { link: string; whose: string; scanning: boolean; onScan?: () => void };

/** A link, to be copied or scanned. */
export function Pass({ link, whose, scanning, onScan }: Props): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<{ link: string; done: boolean }>();
  const copy = async (): Promise<void> => {
    box.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setCopied({ link, done: true });
    } catch {
      // Over plain http a page has no clipboard, but the older command still works.
      setCopied({ link, done: document.execCommand("copy") });
    }
  };
  const tried = copied?.link === link ? copied : undefined;
  return (
    <div class="pass">
      <input
        ref={box}
        type="text"
        readOnly
        aria-label={`Link for ${whose}`}
        value={link}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <button type="button" aria-live="polite" onClick={copy}>
        {tried?.done ? "Copied" : "Copy"}
      </button>
      {onScan && (
        <button type="button" aria-pressed={scanning} onClick={onScan}>
          QR code
        </button>
      )}
      {tried && !tried.done && <p class="faint">This browser will not copy it for you. It is selected.</p>}
      {scanning && <QrCode text={link} label={`QR code for ${whose}`} />}
    </div>
  );
}

/** Warns that a link will go no farther than this machine. */
export function Reach(): JSX.Element | null {
  return server.value?.address ? null : (
    <p class="authorship">
      Nobody else can reach this computer yet. To let in those on your network, stop Linstock and run{" "}
      <code>club-night</code>, which came with it, or <code>linstock serve --lan</code>. Your games are kept.
    </p>
  );
}
