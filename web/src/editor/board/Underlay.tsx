import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { tableOf } from "../doc";
import { keptPicture } from "../drafts";
import { useEditor } from "../Editor";

/** The picture of a real map, under the engraving. */
export function Underlay(): JSX.Element | null {
  const { shown, manuscript } = useEditor();
  const { picture, doc } = shown.value;
  const file = picture?.file;
  const [source, setSource] = useState<{ file: string; url: string }>();
  useEffect(() => {
    if (!file) return undefined;
    const opening = keptPicture(manuscript.id, file).then(
      (image) => image && URL.createObjectURL(image),
      () => undefined,
    );
    void opening.then((url) => {
      if (url) setSource({ file, url });
      else manuscript.notice.value = "This browser no longer has the picture of the map. Choose it again.";
    });
    return () => {
      setSource(undefined);
      void opening.then((url) => url && URL.revokeObjectURL(url));
    };
  }, [file]);
  if (!picture || !source || source.file !== file) return null;
  const { width, depth } = tableOf(doc);
  const style = {
    left: `${(100 * picture.at[0]) / width}%`,
    top: `${100 - (100 * picture.at[1]) / depth}%`,
    width: `${(100 * picture.width) / width}%`,
    rotate: `${picture.turn}deg`,
    opacity: picture.strength,
  };
  return (
    <div class="underlay">
      <img src={source.url} alt="The map that is being traced" style={style} draggable={false} />
    </div>
  );
}
