"use client";

import { X } from "lucide-react";
import { useEffect, useId, useRef, useState, type ReactNode } from "react";
import { Button, type ButtonProps } from "./button";
import { cn } from "./cn";
import { mayDiscard } from "./typed-text";

const PLACEMENTS = {
  centre: "m-auto max-h-[calc(100dvh-2rem)] w-[calc(100%-2rem)] max-w-lg rounded-xl border",
  drawer: "ms-auto h-dvh max-h-none w-[calc(100%-2.5rem)] max-w-md border-s",
};

interface DialogProps {
  open: boolean;
  onClose: () => void;
  title: string;
  description?: ReactNode;
  placement?: keyof typeof PLACEMENTS;
  className?: string;
  children: ReactNode;
}

/** The browser's own modal dialog, which holds the focus, closes on Escape and hands the focus back. */
export function Dialog(props: DialogProps): ReactNode {
  const { open, onClose, title, description, placement = "centre", className, children } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useEffect(() => {
    if (open) dialog.current?.showModal();
    else dialog.current?.close();
  }, [open]);

  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      // React bubbles `close`, so a dialog inside this one would otherwise close both.
      onClose={(event) => event.target === event.currentTarget && onClose()}
      closedby={placement === "drawer" ? "any" : "closerequest"}
      className={cn(
        "bg-sheet text-ink shadow-lifted overscroll-contain p-5 text-start font-sans backdrop:bg-[#0f1412]/60 sm:p-6",
        PLACEMENTS[placement],
        className,
      )}
    >
      {open && (
        <>
          <div className="flex items-start justify-between gap-4">
            <h2 id={titleId} className="font-serif text-2xl tracking-tight wrap-anywhere">
              {title}
            </h2>
            <Button
              variant="ghost"
              size="icon"
              aria-label="Close"
              onClick={() => mayDiscard(dialog.current) && onClose()}
              className="-me-2"
            >
              <X aria-hidden />
            </Button>
          </div>
          {description && <p className="text-muted mt-1 text-sm">{description}</p>}
          <div className="mt-5">{children}</div>
        </>
      )}
    </dialog>
  );
}

interface DialogButtonProps extends Omit<ButtonProps, "children">, Pick<DialogProps, "description"> {
  /** What the button shows. */
  label: ReactNode;
  /** The dialog's heading. */
  title: string;
  dialogClassName?: string;
  /** The dialog's content, which is mounted afresh each time that it opens. */
  children: (close: () => void) => ReactNode;
}

/** A button with the dialog that it opens. */
export function DialogButton(props: DialogButtonProps): ReactNode {
  const { label, title, description, dialogClassName, children, ...button } = props;
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button variant="secondary" size="sm" {...button} onClick={() => setOpen(true)}>
        {label}
      </Button>
      <Dialog open={open} onClose={close} title={title} description={description} className={dialogClassName}>
        {children(close)}
      </Dialog>
    </>
  );
}

export function DialogActions({ children }: { children: ReactNode }): ReactNode {
  return <div className="mt-6 flex flex-wrap justify-end gap-2">{children}</div>;
}
