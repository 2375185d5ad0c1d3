"use client";

import type { ReactNode } from "react";
import { DeadEnd } from "@/components/site/dead-end";
import { Button } from "@/components/ui/button";

export default function ErrorPage(): ReactNode {
  return (
    <>
      <title>This page could not be shown · Parlour</title>
      <DeadEnd
        title="This page could not be shown"
        action={<Button onClick={() => location.reload()}>Try again</Button>}
      >
        Something went wrong on our side. Nothing that was saved has been lost.
      </DeadEnd>
    </>
  );
}
