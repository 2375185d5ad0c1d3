"use client";

import { Component, createRef, type ReactNode } from "react";

interface ScrollerProps {
  label: string;
  onAtBottomChange: (atBottom: boolean) => void;
  children: ReactNode;
}

interface Anchor {
  element: Element;
  /** The line's bottom edge is held still, because its top moves when an earlier line takes over the speaker's name. */
  bottom: number;
}

const BOTTOM_SLACK_PX = 32;

/**
 * Sticks to the end while the reader is there, and otherwise holds the line being read still.
 * The reversed column makes the end `scrollTop` 0, so the server's HTML opens there before any script has run.
 * It is a class because no hook can measure just before React changes the page.
 */
export class Scroller extends Component<ScrollerProps> {
  private readonly viewport = createRef<HTMLDivElement>();

  scrollToEnd(): void {
    this.viewport.current?.scrollTo({ top: 0 });
  }

  /** Looks for the line inside this transcript, and not by its id, because a page may show two transcripts. */
  lineAt(seq: number): HTMLElement | null {
    return this.viewport.current?.querySelector<HTMLElement>(`[data-seq="${seq}"]`) ?? null;
  }

  contains(element: Element): boolean {
    return this.viewport.current?.contains(element) ?? false;
  }

  private isAtBottom(): boolean {
    return (this.viewport.current?.scrollTop ?? 0) > -BOTTOM_SLACK_PX;
  }

  override getSnapshotBeforeUpdate(): Anchor | null {
    const viewport = this.viewport.current;
    if (!viewport || this.isAtBottom()) return null;
    const edge = viewport.getBoundingClientRect().top;
    const firstInView = (within: Element, selector: string): Element | undefined => {
      const all = [...within.querySelectorAll(selector)];
      return all.find((each) => each.getBoundingClientRect().bottom > edge) ?? all.at(-1);
    };
    // Finds the batch in view first, because measuring a line in an off-screen batch would make the browser lay it out.
    const element = firstInView(firstInView(viewport, "[data-line-batch]") ?? viewport, "[data-seq]");
    return element ? { element, bottom: element.getBoundingClientRect().bottom } : null;
  }

  override componentDidUpdate(_props: ScrollerProps, _state: unknown, anchor: Anchor | null): void {
    if (!anchor?.element.isConnected) return;
    const shift = anchor.element.getBoundingClientRect().bottom - anchor.bottom;
    if (shift !== 0) this.viewport.current?.scrollBy({ top: shift });
  }

  override render(): ReactNode {
    return (
      <div
        ref={this.viewport}
        role="region"
        aria-label={this.props.label}
        tabIndex={0}
        onScroll={() => this.props.onAtBottomChange(this.isAtBottom())}
        className="relative flex min-h-0 grow [scrollbar-width:thin] flex-col-reverse overflow-y-auto -outline-offset-2 [overflow-anchor:none] print:overflow-visible"
      >
        <div className="@container shrink-0 grow">{this.props.children}</div>
      </div>
    );
  }
}
