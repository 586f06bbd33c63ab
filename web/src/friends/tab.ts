import { useEffect } from "preact/hooks";

/** Names the browser's tab; with a `call`, so that it is noticed from another. */
export function useTab(title: string, call: string | false, unread: number): void {
  useEffect(() => {
    const icon = document.querySelector("link[rel=icon]");
    const words = [call && `★ ${call}`, title, "Linstock"].filter(Boolean).join(" · ");
    document.title = unread ? `(${unread}) ${words}` : words;
    icon?.setAttribute("href", call ? "/your-turn.svg" : "/icon.svg");
    return () => icon?.setAttribute("href", "/icon.svg");
  }, [title, call, unread]);
}
