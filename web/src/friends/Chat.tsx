import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { failure } from "../api";
import { Problem, Swatch } from "../common/bits";
import { submitted } from "../common/submitted";
import { byTouch } from "../common/touch";
import type { Message } from "../wire";
import { Company } from "./Company";
import type { Audience, Party } from "./Party";

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const DAY = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" });

function when(at: number): string {
  const day = DAY.format(at * 1000);
  return `${day === DAY.format(Date.now()) ? "" : `${day}, `}${TIME.format(at * 1000)}`;
}

function Words({ party, message }: { party: Party; message: Message }): JSX.Element {
  const { from, name, side, text } = message;
  if (from === null) return <i>{text}</i>;
  const { seats, sides } = party.cast.value;
  const seat = typeof from === "number" ? seats[from] : undefined;
  return (
    <span>
      {seat && <Swatch scenario={party.game.scenario} side={seat.side} />}
      <b>{name ?? party.name(from)}</b>
      {side !== null && <em> to the {sides[side]} only</em>}: {text}
    </span>
  );
}

/** Whether a message or a ping is for everybody. */
export function AudienceChoice({ to, set }: { to: Audience; set: (to: Audience) => void }): JSX.Element {
  return (
    <fieldset class="audience" aria-label="Who is told">
      <button type="button" aria-pressed={to === "all"} onClick={() => set("all")}>
        To all
      </button>
      <button type="button" aria-pressed={to === "side"} onClick={() => set("side")}>
        To my side
      </button>
    </fieldset>
  );
}

function Writing({ party }: { party: Party }): JSX.Element {
  const [text, setText] = useState("");
  const [problem, setProblem] = useState<string>();
  const box = useRef<HTMLInputElement>(null);
  const to = party.audience.value;
  useLayoutEffect(() => {
    if (!byTouch()) box.current?.focus();
  }, [to]);
  const send = (): void => {
    if (!text.trim()) return;
    setText("");
    setProblem(undefined);
    party.game
      .seat()
      .say({ text: text.trim(), to })
      .catch((thrown) => {
        setText((since) => since || text);
        setProblem(failure(thrown).message);
      });
  };
  const address = (audience: Audience): void => {
    party.audience.value = audience;
  };
  return (
    <form class="writing" onSubmit={submitted(send)}>
      <Problem text={problem} />
      {party.allied.value && <AudienceChoice to={to} set={address} />}
      <input
        ref={box}
        type="text"
        aria-label="Message"
        placeholder={to === "side" ? "Only your side will read it" : "Everybody will read it"}
        maxLength={500}
        autocomplete="off"
        enterkeyhint="send"
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      <button type="submit" class="primary">
        Send
      </button>
    </form>
  );
}

const toggle = (party: Party): void => {
  party.chatting.value = !party.chatting.value;
};

export function ChatButton({ party }: { party: Party }): JSX.Element {
  const unread = party.unread.value;
  return (
    <button
      type="button"
      class="to-chat"
      aria-label={unread ? `Chat, ${unread} unread` : "Chat"}
      aria-expanded={party.chatting.value}
      onClick={() => toggle(party)}
    >
      Chat
      {unread > 0 && <b>{unread}</b>}
    </button>
  );
}

/** What has just been said, for a player who has the chat shut. */
export function Overheard({ party }: { party: Party }): JSX.Element {
  const message = party.overheard.value;
  return (
    <div class="overheard" aria-live="polite">
      {message && (
        <button type="button" onClick={() => toggle(party)}>
          <Words party={party} message={message} />
        </button>
      )}
    </div>
  );
}

/** It lies over a corner of the game, which goes on. The children go at its foot. */
export function Chat({ party, children }: { party: Party; children: ComponentChildren }): JSX.Element {
  const messages = party.messages.value;
  useEffect(() => party.keepReading(), [party]);
  const leave = (event: KeyboardEvent): void => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    toggle(party);
    document.querySelector<HTMLElement>(".to-chat")?.focus();
  };
  return (
    <aside class="chat" aria-label="Chat" onKeyDown={leave}>
      <header>
        <Company party={party} />
        <button type="button" class="quiet close" aria-label="Close the chat" onClick={() => toggle(party)}>
          ×
        </button>
      </header>
      <div class="messages" role="log" aria-label="Messages">
        <ol>
          {messages.map((message, nth) => (
            <li key={nth} class={message.side === null ? "" : "aside"}>
              <time>{when(message.at)}</time>
              <Words party={party} message={message} />
            </li>
          ))}
          {!messages.length && <li class="faint">Nothing has been said yet.</li>}
        </ol>
      </div>
      {party.holder.value !== "watcher" && <Writing party={party} />}
      <footer>{children}</footer>
    </aside>
  );
}
