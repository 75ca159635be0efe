import { Component, type ReactNode } from "react";
import { messageOf } from "../state/alerts";
import { Notice } from "./Notice";

/** Keeps a part that fails to render from blanking the window. */
export class Boundary extends Component<{ children: ReactNode }, { failure: string | null }> {
  override state = { failure: null };

  static getDerivedStateFromError(error: unknown): { failure: string } {
    return { failure: messageOf(error) };
  }

  override render(): ReactNode {
    const { failure } = this.state;
    if (failure === null) return this.props.children;
    return <Notice tone="alert" title="Tiller could not draw this." details={failure} />;
  }
}
