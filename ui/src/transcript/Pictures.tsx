import { Image as ImageIcon } from "lucide-react";
import { use, useCallback, type ReactElement } from "react";
import { relativePath } from "../common/format";
import { useRequest } from "../common/useRequest";
import { Link } from "../markup/Link";
import { api, type Image, type Picture } from "../platform";
import { ScopeContext } from "./context";
import { StepCard } from "./Step";

export function PictureCard({ entry, picture }: { entry: string; picture: Picture }): ReactElement {
  const { folder } = use(ScopeContext);
  return (
    <StepCard icon={ImageIcon} title={relativePath(picture.caption, folder) || "Image"} outcome={null}>
      {picture.image && (
        <div className="step-body">
          <Pictures entry={entry} images={[picture.image]} />
        </div>
      )}
    </StepCard>
  );
}

/** One on the web is a link, since fetching it would tell its host that it was seen. */
export function Pictures({ entry, images }: { entry: string; images: Image[] }): ReactElement {
  return (
    <div className="pictures">
      {images.map((image, index) =>
        image.source === "remote" ? (
          <Link key={index} url={image.url}>
            <ImageIcon /> {image.url}
          </Link>
        ) : (
          <LocalPicture key={index} entry={entry} index={index} />
        ),
      )}
    </div>
  );
}

function LocalPicture({ entry, index }: { entry: string; index: number }): ReactElement {
  const { conversation } = use(ScopeContext);
  const read = useCallback(() => api.readImage(conversation, entry, index), [conversation, entry, index]);
  const { value, error } = useRequest(read);
  if (error) return <p className="muted">{error}</p>;
  // Its height is fixed, so the text below does not move when it has loaded.
  return <div className="picture">{value && <img src={value} alt={`Attachment ${index + 1}`} />}</div>;
}
