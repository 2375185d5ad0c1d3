"use client";

import { useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState, type ReactNode } from "react";
import { z } from "zod";
import { useTRPC } from "@/components/api/trpc";
import { FileDrop } from "@/components/files/file-drop";
import { Form } from "@/components/form/form";
import { useForm } from "@/components/form/use-form";
import { KnownKeysFields, knownKeysIn } from "@/components/keys/known-keys";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { Notice } from "@/components/ui/notice";
import { bytesOf, checkAgreement, textOf, type Finding } from "./check-agreement";
import { checkPdf, MOVED } from "./check-pdf";
import { FindingCard } from "./finding-card";
import { PastedOrFile } from "./pasted-or-file";
import { PdfChooser } from "./pdf-chooser";
import { WhatItProves } from "./what-it-proves";

const pasted = z.object({
  certificate: z.string(),
  text: z.string(),
  keys: z.string(),
  fingerprints: z.string(),
  published: z.string(),
  publisher: z.string(),
});
type Pasted = z.infer<typeof pasted>;

/** Several times the longest document, in any script. */
const MOST_MEGABYTES = 4;

async function whyCannotCheck(): Promise<string | null> {
  if (!("subtle" in crypto)) {
    return "Browsers offer WebCrypto only over HTTPS or on localhost, and this page came over plain HTTP. Open it over HTTPS";
  }
  return crypto.subtle.generateKey("Ed25519", false, ["sign", "verify"]).then(
    () => null,
    () => "Its WebCrypto lacks Ed25519, which certificates are signed with. Use a newer browser",
  );
}

export function Verifier(): ReactNode {
  // The keys are fetched with the page, so that a check needs no connection.
  const ownKeys = useQuery(useTRPC().documents.publicKeys.queryOptions());
  const { data: obstacle } = useQuery({ queryKey: ["web-crypto"], queryFn: whyCannotCheck, networkMode: "always" });
  const [files, setFiles] = useState<Partial<Record<keyof Pasted, File>>>({});
  const [pdf, setPdf] = useState<File>();
  const [result, setResult] = useState<{ finding: Finding; byOwnKeys: boolean }>();

  async function check(typed: Pasted): Promise<NonNullable<typeof result>> {
    const byOwnKeys = !files.keys && typed.keys.trim() === "";
    const refuse = (problem: string): NonNullable<typeof result> => ({
      finding: { outcome: "refused", problem },
      byOwnKeys,
    });
    const read = async (name: keyof Pasted): Promise<Uint8Array<ArrayBuffer>> =>
      files[name] ? new Uint8Array(await files[name].arrayBuffer()) : bytesOf(typed[name]);

    if (!pdf && !files.certificate && typed.certificate.trim() === "")
      return refuse("Add the PDF, or the certificate.");
    const tooLarge = Object.values(files).find((file?: File) => file && file.size > MOST_MEGABYTES * 2 ** 20);
    if (tooLarge)
      return refuse(`“${tooLarge.name}” is over ${MOST_MEGABYTES} MB, which no certificate or document is.`);
    const given = await Promise.all([read("certificate"), read("text"), read("keys"), read("published")]).catch(
      () => null,
    );
    if (!given) return refuse(MOVED);
    const [certificate, text, givenKeys, published] = given;
    const known = await knownKeysIn(typed.fingerprints, textOf(published), typed.publisher);
    if (typeof known === "string") return refuse(known);
    const fetched = byOwnKeys && (ownKeys.data ?? (await ownKeys.refetch()).data);
    const keys = fetched ? bytesOf(JSON.stringify(fetched)) : byOwnKeys ? null : givenKeys;
    if (pdf) return { finding: await checkPdf(pdf, keys, known), byOwnKeys };
    if (!keys)
      return { finding: { outcome: "unchecked", problem: "This server’s keys could not be fetched." }, byOwnKeys };
    return { finding: await checkAgreement({ certificate, text, keys }, known), byOwnKeys };
  }

  const form = useForm({
    schema: pasted,
    initial: { certificate: "", text: "", keys: "", fingerprints: "", published: "", publisher: "" },
    send: check,
    onSaved: setResult,
    asksBeforeLeaving: false,
  });

  const isLocked = form.isBusy || Boolean(obstacle);
  function choosePdf(file: File | undefined): void {
    setPdf(file);
    form.onChange();
  }
  const submit = useEffectEvent(form.submit);
  useEffect(() => {
    if (pdf) submit();
  }, [pdf]);

  const partFor = (name: keyof Pasted): { name: string; noun: string; file?: File; onFile: (file?: File) => void } => ({
    name,
    noun: `the ${name}`,
    file: files[name],
    onFile(file) {
      setFiles((held) => ({ ...held, [name]: file }));
      form.onChange();
    },
  });

  return (
    <FileDrop
      onFiles={([file]) => !isLocked && choosePdf(file)}
      className="grid grid-cols-1 items-start gap-x-12 gap-y-8 lg:grid-cols-2"
    >
      <div className="flex flex-col gap-4">
        {obstacle && (
          <Notice tone="caution" title="This browser cannot check a certificate here">
            {obstacle}, or run <code>parlour verify</code>.
          </Notice>
        )}
        <Card>
          <Form form={form} aria-label="Verify a certificate" verb="Verify" incomplete={Boolean(obstacle)} wide>
            <PdfChooser file={pdf} disabled={isLocked} onFile={choosePdf} />
            {!pdf && (
              <>
                <p className="text-muted text-sm">Or give the certificate and the text on their own.</p>
                <PastedOrFile
                  {...partFor("certificate")}
                  label="Certificate"
                  hint="One long line that starts with “eyJ”."
                />
                <PastedOrFile
                  {...partFor("text")}
                  label="Text"
                  hint="Every byte counts, so its file is safer than pasting."
                />
              </>
            )}
            <Disclosure summary="Another server signed it">
              <div className="pt-3">
                <PastedOrFile
                  {...partFor("keys")}
                  label="Keys (JWKS)"
                  hint="From /.well-known/jwks.json on that server. Without them, this server’s are used."
                />
              </div>
            </Disclosure>
            <KnownKeysFields published={partFor("published")} />
          </Form>
        </Card>
      </div>
      <div className="flex flex-col gap-8">
        {/* The result is hidden as soon as any input changes. */}
        {form.isSaved && result && <FindingCard {...result} />}
        <WhatItProves />
      </div>
    </FileDrop>
  );
}
