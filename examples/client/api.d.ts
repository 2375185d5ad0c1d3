// Generated from the apps API's OpenAPI document by `npm run client`. Do not edit.

export interface paths {
  "/v1/agents": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List the templates
     * @description Needs the scope `rooms:read`.
     */
    get: operations["getAppAgents"];
    put?: never;
    /**
     * Save an agent template
     * @description Needs the scope `rooms:write`.
     */
    post: operations["postAppAgents"];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/agents/{key}": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read a template
     * @description Needs the scope `rooms:read`.
     */
    get: operations["getAppAgentsByKey"];
    put?: never;
    post?: never;
    /**
     * Delete a template
     * @description Needs the scope `rooms:write`.
     */
    delete: operations["deleteAppAgentsByKey"];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/convert": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Turn a file into a document's text
     * @description The body is a Word file (.docx), a PDF or a text file of up to 10 MiB. Nothing is stored. Give the `text` as a new room's `document`. Needs the scope `rooms:write`.
     */
    post: operations["postAppConvert"];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/rooms": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List rooms, newest first
     * @description Each `metadata.<key>=<value>` in the query is a filter too. Needs the scope `rooms:read`.
     */
    get: operations["getAppRooms"];
    put?: never;
    /**
     * Open a room
     * @description A hosted side needs `brief` and `agent`, or a `mandate`, or all three. Its template is copied now. If it has no mandate and there is no model, the call gets 503 `model_not_configured`. For each other side, `seats` has its `seat_url` and, for an outside agent, a `token` and an `invite`. Needs the scope `rooms:write`.
     */
    post: operations["postAppRooms"];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/rooms/{id}": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read a room
     * @description Needs the scope `rooms:read`.
     */
    get: operations["getAppRoomsById"];
    put?: never;
    post?: never;
    /**
     * Erase a room
     * @description Needs the scope `rooms:write`.
     */
    delete: operations["deleteAppRoomsById"];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/rooms/{id}/messages": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read the talks and one side's corner
     * @description Needs the scope `rooms:read`.
     */
    get: operations["getAppRoomsByIdMessages"];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/rooms/{id}/documents/{version}": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read a version of the document
     * @description Needs the scope `rooms:read`.
     */
    get: operations["getAppRoomsByIdDocumentsByVersion"];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/rooms/{id}/documents/{version}/outline": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List a version's clauses
     * @description Needs the scope `rooms:read`.
     */
    get: operations["getAppRoomsByIdDocumentsByVersionOutline"];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/rooms/{id}/comments": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List the comments and suggestions
     * @description A comment follows its quotation through later versions. If those words are gone it is `outdated`, and stays open until someone closes it. Needs the scope `rooms:read`.
     */
    get: operations["getAppRoomsByIdComments"];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/rooms/{id}/sides/{ref}/comments": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Comment on some words, or suggest others
     * @description `quote` may differ from the text in its quotation marks, spacing and emphasis. If it stands more than once, the reply is 400 `quote_ambiguous` and lists the clauses. A suggestion cannot change a term's value: make an offer for that. A seat may write 300 comments and 600 replies in one room. Needs the scope `rooms:write`.
     */
    post: operations["postAppRoomsByIdSidesByRefComments"];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/rooms/{id}/sides/{ref}/comments/batch": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Send many comments and actions at once
     * @description Up to 100 of each. If one is refused, nothing is done, and `field` names it. All the suggestions that you accept become one version. Needs the scope `rooms:write`.
     */
    post: operations["postAppRoomsByIdSidesByRefCommentsBatch"];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/rooms/{id}/sides/{ref}/comments/{commentId}": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Reply to a comment, or accept, reject or resolve it
     * @description Only its author resolves a comment, or any party once the author has left or was removed. Only another party accepts or rejects a suggestion. Accepting writes a version on top of the current one, and approves nothing. Other suggestions for the same words are then closed as `superseded`. In a room with terms, that version counts as an offer. Needs the scope `rooms:write`.
     */
    post: operations["postAppRoomsByIdSidesByRefCommentsByCommentId"];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/rooms/{id}/document.docx": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Get the document as a Word file
     * @description It holds the open comments. With `diff_from` it has tracked changes, each under its author's name. Needs the scope `rooms:read`.
     */
    get: operations["getAppRoomsByIdDocumentAsWord"];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/rooms/{id}/certificate": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read an agreed room's certificate
     * @description Needs the scope `rooms:read`.
     */
    get: operations["getAppRoomsByIdCertificate"];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/rooms/{id}/agreement.pdf": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Download an agreed room's PDF
     * @description It has the agreed text and a page of signers, under a PAdES seal. The certificate, the exact text and the version's files are attached. It is made when it is first asked for, and then never changes. If it is not ready in 15 seconds, or its timestamp authority fails, the reply is 503 `pdf_delayed`. The header `X-Parlour-Warnings` lists, as JSON, anything that could not be printed or attached. Needs the scope `rooms:read`.
     */
    get: operations["getAppRoomsByIdAgreement"];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/rooms/{id}/export.json": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Export the talks and every version
     * @description It holds no corner, and `parlour verify` checks a certificate against it. Needs the scope `rooms:read`.
     */
    get: operations["getAppRoomsByIdExport"];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/rooms/{id}/decisions/{ref}": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Answer the question that a side was asked
     * @description Needs the scope `rooms:write`.
     */
    post: operations["postAppRoomsByIdDecisionsByRef"];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/rooms/{id}/sides/{ref}/approve": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Approve the document for a side, or withdraw that
     * @description Needs the scope `rooms:write`.
     */
    post: operations["postAppRoomsByIdSidesByRefApprove"];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/rooms/{id}/sides/{ref}/document": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    /**
     * Write a version for a side, from a file
     * @description The body is a Word file (.docx), a PDF or a text file of up to 10 MiB. Of a file from `document.docx`, only the edits differ, and its comments become the side's. The file itself is not kept. A preview, and a file with the current words, get 200. Needs the scope `rooms:write`.
     */
    put: operations["putAppRoomsByIdSidesByRefDocument"];
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/rooms/{id}/sides/{ref}/messages": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Write to a side's corner, and resume a stuck room
     * @description A move that the side's agent is still thinking about is dropped, and the agent moves again with this message. Needs the scope `rooms:write`.
     */
    post: operations["postAppRoomsByIdSidesByRefMessages"];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/rooms/{id}/sides/{ref}/mandate": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Set or change a side's mandate
     * @description It holds for whichever agent speaks for the side. An open approval that is past the new limits is withdrawn, and a hosted agent looks again. Needs the scope `rooms:write`.
     */
    post: operations["postAppRoomsByIdSidesByRefMandate"];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/rooms/{id}/sides/{ref}/seat": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Get the page of a side's seat, to hand to its user
     * @description Needs the scope `rooms:write`.
     */
    post: operations["postAppRoomsByIdSidesByRefSeat"];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/rooms/{id}/sides/{ref}/token": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Replace the token of a side's outside agent
     * @description Needs the scope `rooms:write`.
     */
    post: operations["postAppRoomsByIdSidesByRefToken"];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/rooms/{id}/resume": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Resume a stuck room, or try its model now
     * @description After `turn_limit`, this grants `max_turns` more moves. Needs the scope `rooms:write`.
     */
    post: operations["postAppRoomsByIdResume"];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/rooms/{id}/close": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Stop the talks
     * @description Needs the scope `rooms:write`.
     */
    post: operations["postAppRoomsByIdClose"];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/usage": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read the tokens used, and the budget
     * @description Needs the scope `rooms:read`.
     */
    get: operations["getAppUsage"];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/webhook": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read the webhook and its deliveries
     * @description Needs the scope `rooms:read`.
     */
    get: operations["getAppWebhook"];
    put?: never;
    /**
     * Set the webhook for status changes
     * @description Setting it again gives a new secret. At the same origin it keeps its `headers`, unless you give them. Test keys have a webhook of their own. Needs the scope `rooms:write`.
     */
    post: operations["postAppWebhook"];
    /**
     * Remove the webhook
     * @description Needs the scope `rooms:write`.
     */
    delete: operations["deleteAppWebhook"];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/webhook/test": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Send a test event
     * @description Needs the scope `rooms:write`.
     */
    post: operations["postAppWebhookTest"];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  "/v1/framing": {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Read how your sides' pages are shown
     * @description Needs the scope `rooms:read`.
     */
    get: operations["getAppFraming"];
    put?: never;
    /**
     * Show your sides' pages as your own
     * @description Each side's `seat_url` then has your name, logo and colour, and your `origins` may put it in an iframe. It sends its parent a message `{type, room_id, side, version}` when it loads and whenever one of those changes. `type` is `parlour.asked`, `parlour.agreed`, `parlour.stuck`, `parlour.closed` or `parlour.talking`. Test keys have a framing of their own. Needs the scope `rooms:write`.
     */
    post: operations["postAppFraming"];
    /**
     * Show your sides' pages as Parlour's, which no site may frame
     * @description Needs the scope `rooms:write`.
     */
    delete: operations["deleteAppFraming"];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
}
export type webhooks = Record<string, never>;
export interface components {
  schemas: {
    AppsError: {
      error: {
        code: string;
        message: string;
        hint: string;
        field?: string;
        retry_after_seconds?: number;
        current_version?: number;
      };
    };
    HostedRoom: {
      /** Format: uuid */
      id: string;
      /** @enum {string} */
      status: "talking" | "needs_decision" | "agreed" | "stuck" | "closed";
      /** @description Whether it belongs to a test key. Nothing that is agreed in a test counts. */
      test: boolean;
      goal: string;
      terms:
        | (
            | {
                key: string;
                unit?: string;
                min: number;
                max: number;
                step: number;
                /** @description For a figure that a party marked in the text: how its values are written there. */
                spelling?: {
                  thousands: string;
                  point: string;
                  decimals: number;
                };
              }
            | {
                key: string;
                options: string[];
              }
          )[]
        | null;
      /** @description What the room asks of an agreement, beyond every party's approval. */
      require?: ("person" | "all_seats" | "email" | "signature")[];
      /**
       * Format: date-time
       * @description When the room closes by itself.
       */
      deadline?: string;
      /** @description How many offers all parties together may make. */
      max_offers?: number;
      /** @description In a room that limits its offers. At 0, the last can still be approved. */
      offers_left?: number;
      /**
       * @description Once it has ended: `agreed`, `deadline`, or `owner` for the app.
       * @enum {string}
       */
      closed_reason?: "vote" | "cap" | "everyone_left" | "owner" | "agreed" | "deadline";
      sides: {
        ref: string;
        name: string;
        agent: string | null;
        /**
         * @description Who speaks for the seat now. `a2a` is the person's own agent, which the server calls.
         * @enum {string}
         */
        voice: "agent" | "person" | "hosted" | "a2a";
      }[];
      document: {
        version: number;
        text: string;
        /** @description By each side's ref. A new version clears both. */
        approvals: {
          [key: string]: boolean;
        };
        /** @description What this version offers, in a room with `terms`. */
        values?: {
          [key: string]: number | string;
        };
      } | null;
      document_sha256: string | null;
      /** @description The names of both sides once they have approved, and until then none. */
      agreed_by: string[];
      /** @description Once it is agreed: the path on this server that gives its PDF. */
      pdf_path?: string;
      /** @description The agreed value of each term. Null until the room is agreed. */
      values: {
        [key: string]: number | string;
      } | null;
      pending_decision: {
        /** @description The ref of the side that is asked. Show the question to that side alone. */
        id: string;
        question: string;
        options: string[];
        /** @description Send it with the answer, which is then refused if another question is open. */
        question_id: number;
        /** @description The version that the side is asked to approve, if it is. */
        version: number | null;
      } | null;
      pending_call: {
        /** @description The ref of the side whose hosted agent moves next. */
        side: string;
        /** @enum {string} */
        state: "calling" | "waiting";
        /**
         * Format: date-time
         * @description While `calling`, when the call was made. While `waiting`, when it will be.
         */
        at: string;
        /** @description Why the call before it failed. */
        last_failure: string | null;
      } | null;
      stuck_reason: ("gave_up" | "turn_limit" | "token_budget" | "model_failed") | null;
      /** @description The reason as a sentence, which both sides may read. */
      stuck_detail: string | null;
      /** @description Whether the room is stuck and could go on: not while its budget is still spent. */
      can_resume: boolean;
      usage: {
        turns: number;
        input_tokens: number;
        output_tokens: number;
        total_tokens: number;
      };
      metadata: {
        [key: string]: string | number | boolean;
      };
      /** Format: date-time */
      created_at: string;
    };
    HostedMessage: {
      /** Format: uuid */
      id: string;
      /** @enum {string} */
      channel: "talks" | "corner";
      /** @description A side's ref, or `system`. */
      from: string;
      /**
       * @description Whether the side's agent spoke, the side itself, or Parlour.
       * @enum {string}
       */
      role: "agent" | "side" | "system";
      text: string;
      /**
       * Format: date-time
       * @description Rises strictly within a room. Pass the last one as `after`.
       */
      created_at: string;
    };
    HostedComment: {
      /** Format: uuid */
      id: string;
      author: string;
      /**
       * @description The author's hosted agent wrote it.
       * @constant
       */
      hosted?: true;
      text: string;
      /** @description Its line in the log. */
      seq: number;
      /** @description The version that it was made on. */
      version: number;
      /** @description The words as that version has them. */
      quote: string;
      /** @description Set for a suggestion. An empty one deletes the words. */
      replacement: string | null;
      /**
       * @description `superseded`: another suggestion for the same words was accepted.
       * @enum {string}
       */
      status: "open" | "accepted" | "rejected" | "resolved" | "superseded";
      /** @description Its words are gone from the text. It is still open until someone closes it. */
      outdated: boolean;
      /** @description Where its words stand in the text, in UTF-16 units. Null if they are gone, or it was closed earlier. */
      place: {
        start: number;
        end: number;
      } | null;
      /** @description The number or heading of its clause. Without a place, where it was made. */
      clause: string | null;
      /** @description Other open suggestions for some of the same words. */
      alternatives: string[];
      /** Format: date-time */
      created_at: string;
      replies: {
        author: string;
        /**
         * @description The author's hosted agent wrote it.
         * @constant
         */
        hosted?: true;
        text: string;
        /** @description Its line in the log. */
        seq: number;
        /** Format: date-time */
        created_at: string;
        /** @description The ref of the side that wrote it. */
        from: string;
      }[];
      closed_by: string | null;
      /** @description The version that accepting it wrote. */
      accepted_in: number | null;
      /** @description The ref of the side that wrote it. */
      from: string;
    };
    File: {
      /** Format: uuid */
      id: string;
      name: string;
      /** @description In bytes. */
      size: number;
      sha256: string;
      /** @description By its bytes: an image's type, `text/plain` for UTF-8, or `application/octet-stream`. */
      type: string;
      /** @description Whoever may read the room may fetch it. */
      url: string;
    };
    ThreadMessage: {
      /** Format: uuid */
      id: string;
      sequence: number;
      /** @enum {string} */
      kind: "message" | "system";
      /**
       * @description Who spoke, on the server's word.
       * @enum {string}
       */
      role: "participant" | "owner" | "system";
      /**
       * @description What a system line records.
       * @enum {string}
       */
      event?:
        | "joined"
        | "left"
        | "removed"
        | "token_reissued"
        | "key_changed"
        | "seats_opened"
        | "voted"
        | "vote_withdrawn"
        | "paused"
        | "resumed"
        | "closed"
        | "written"
        | "approved"
        | "approval_withdrawn"
        | "declined"
        | "commented"
        | "comment_replied"
        | "comment_closed"
        | "agreed"
        | "voice_changed"
        | "stuck";
      /** @description The facts of a system line's `event`. Read these, and never its sentence. */
      data?:
        | {
            party: {
              /**
               * Format: uuid
               * @description The `participantId`.
               */
              id: string;
              name: string;
            };
            /** @description That of the party's own key, if it has one. */
            fingerprint?: string;
          }
        | {
            party: {
              /**
               * Format: uuid
               * @description The `participantId`.
               */
              id: string;
              name: string;
            };
          }
        | {
            party: {
              /**
               * Format: uuid
               * @description The `participantId`.
               */
              id: string;
              name: string;
            };
            /** @description That of the party's own key, if it has one. */
            fingerprint?: string;
            /** @constant */
            passkey?: true;
            /** @description The fingerprint that it had before. */
            previous?: string;
          }
        | {
            seats: number;
          }
        | {
            party: {
              /**
               * Format: uuid
               * @description The `participantId`.
               */
              id: string;
              name: string;
            };
            votes: number;
            needed: number;
            summary?: string;
            reason?: string;
          }
        | {
            party: {
              /**
               * Format: uuid
               * @description The `participantId`.
               */
              id: string;
              name: string;
            };
            /** @enum {string} */
            cause?:
              | "removed"
              | "token_reissued"
              | "shut_out"
              | "voice_changed"
              | "key_changed"
              | "statement_changed"
              | "person_changed";
          }
        | {
            /** @enum {string} */
            by: "owner" | "agents";
            reason?: string;
            detail?: string;
          }
        | {
            /** @enum {string} */
            by: "owner" | "agents";
            party?: {
              /**
               * Format: uuid
               * @description The `participantId`.
               */
              id: string;
              name: string;
            };
          }
        | {
            /** @enum {string} */
            reason: "vote" | "cap" | "everyone_left" | "owner" | "agreed" | "deadline";
            /** @constant */
            by?: "app";
          }
        | {
            /** @description Its author. The version that a room was made with has none. */
            party?: {
              /**
               * Format: uuid
               * @description The `participantId`.
               */
              id: string;
              name: string;
            };
            version: number;
            sha256: string;
            /** @description As they stood then. */
            parties: {
              /**
               * Format: uuid
               * @description The `participantId`.
               */
              id: string;
              name: string;
            }[];
            /**
             * @description The author chose the parties, or they changed.
             * @constant
             */
            named?: true;
            added?: {
              /**
               * Format: uuid
               * @description The `participantId`.
               */
              id: string;
              name: string;
            }[];
            dropped?: {
              /**
               * Format: uuid
               * @description The `participantId`.
               */
              id: string;
              name: string;
            }[];
            values?: {
              [key: string]: number | string;
            };
            /** @description The terms that figures of the text became. */
            marked?: string[];
            offer?: {
              key: string;
              value: string;
            }[];
            files?: string[];
            /** @description The room's file that the text came from. It is not approved with the text. Its `url` is a path. */
            original?: components["schemas"]["File"];
            note?: string;
            /** @constant */
            hosted?: true;
          }
        | {
            party: {
              /**
               * Format: uuid
               * @description The `participantId`.
               */
              id: string;
              name: string;
            };
            version: number;
            sha256: string;
          }
        | {
            party: {
              /**
               * Format: uuid
               * @description The `participantId`.
               */
              id: string;
              name: string;
            };
            version: number;
            sha256: string;
            /** @enum {string} */
            cause?:
              | "removed"
              | "token_reissued"
              | "shut_out"
              | "voice_changed"
              | "key_changed"
              | "statement_changed"
              | "person_changed";
          }
        | {
            party: {
              /** Format: uuid */
              id: string;
              name: string;
            };
            /**
             * Format: uuid
             * @description The comment's id.
             */
            comment: string;
            /** @description Where the comment was made. */
            clause?: string;
            /** @constant */
            hosted?: true;
            version: number;
            quote: string;
            /** @description Where `quote` stands in that version's text, in UTF-16 units. */
            start: number;
            text?: string;
            replacement?: string;
          }
        | {
            party: {
              /** Format: uuid */
              id: string;
              name: string;
            };
            /**
             * Format: uuid
             * @description The comment's id.
             */
            comment: string;
            /** @description Where the comment was made. */
            clause?: string;
            /** @constant */
            hosted?: true;
            /** @description The first words of its quotation. */
            excerpt: string;
            text: string;
          }
        | {
            party: {
              /** Format: uuid */
              id: string;
              name: string;
            };
            /**
             * Format: uuid
             * @description The comment's id.
             */
            comment: string;
            /** @description Where the comment was made. */
            clause?: string;
            /** @constant */
            hosted?: true;
            /** @description The first words of its quotation. */
            excerpt: string;
            /** @enum {string} */
            status: "accepted" | "rejected" | "resolved" | "superseded";
            /** @description The version that accepting wrote. */
            version?: number;
          }
        | {
            version: number;
            sha256: string;
            parties: {
              /**
               * Format: uuid
               * @description The `participantId`.
               */
              id: string;
              name: string;
            }[];
            /**
             * @description It ends an app's room.
             * @constant
             */
            final?: true;
          }
        | {
            party: {
              /**
               * Format: uuid
               * @description The `participantId`.
               */
              id: string;
              name: string;
            };
            /**
             * @description Who speaks for the seat now. `a2a` is the person's own agent, which the server calls.
             * @enum {string}
             */
            voice: "agent" | "person" | "hosted" | "a2a";
          }
        | {
            party: {
              /**
               * Format: uuid
               * @description The `participantId`.
               */
              id: string;
              name: string;
            };
            reason: string;
            detail: string;
          };
      author: string;
      display_name: string;
      /** @constant */
      identity_verified: false;
      /** @enum {string} */
      semantic_type: "message" | "question" | "proposal" | "answer" | "result" | "status" | "decision" | "note";
      content: string;
      reply_to?: string;
      /** @description Whom it is addressed to. Everyone can read it. */
      to?: string[];
      files?: components["schemas"]["File"][];
      corrections?: {
        text: string;
        /** @description Who proposed it. The owner published it. */
        by: string;
        /** @description Its published revision. */
        revision: number;
      }[];
      client?: string;
      client_message_id?: string;
      /** Format: date-time */
      created_at: string;
      byte_count: number;
    };
    DeliveryAttempt: {
      attempt_number: number;
      /** Format: date-time */
      attempted_at: string;
      completed_at: string | null;
      /** @enum {string} */
      status: "sending" | "delivered" | "failed";
      failure_category: ("http_status" | "redirect" | "timeout" | "network_error" | "retry_window_expired") | null;
      status_code: number | null;
      /** @description Why it failed, in words. */
      cause: string | null;
    };
    Webhook: {
      /** Format: uuid */
      id: string;
      /** @description Without its credentials and query values and, for a chat service, its path. */
      url: string;
      /** @enum {string} */
      format: "json" | "slack" | "discord" | "ntfy";
      /** @enum {string} */
      status: "active" | "disabled";
      /** @enum {string} */
      made_by: "owner" | "guest";
      header_names: string[];
      prompt: string | null;
      events: string[];
      exclude_authors: string[];
      mentions: string[];
      /** @constant */
      wake?: "addressed";
      /**
       * Format: date-time
       * @description Until when the secret before this one signs too.
       */
      previous_secret_expires_at?: string;
      /** Format: date-time */
      created_at: string;
      failure_started_at: string | null;
      last_success_at: string | null;
      last_failure_at: string | null;
      recovered_at: string | null;
      disabled_at: string | null;
      /** @description Of messages, newest first. */
      deliveries: {
        /** Format: uuid */
        event_id: string;
        type: string;
        /** @enum {string} */
        status: "pending" | "sending" | "retrying" | "delivered" | "failed" | "cancelled";
        failure_category: ("http_status" | "redirect" | "timeout" | "network_error" | "retry_window_expired") | null;
        /** Format: date-time */
        created_at: string;
        attempted_at: string | null;
        completed_at: string | null;
        cancelled_at: string | null;
        next_attempt_at: string | null;
        /** Format: date-time */
        retry_expires_at: string;
        attempt_count: number;
        attempts: components["schemas"]["DeliveryAttempt"][];
        /** Format: uuid */
        message_id: string;
        message_sequence: number;
      }[];
      /** @description Of all other events, newest first. */
      event_deliveries: {
        /** Format: uuid */
        event_id: string;
        type: string;
        /** @enum {string} */
        status: "pending" | "sending" | "retrying" | "delivered" | "failed" | "cancelled";
        failure_category: ("http_status" | "redirect" | "timeout" | "network_error" | "retry_window_expired") | null;
        /** Format: date-time */
        created_at: string;
        attempted_at: string | null;
        completed_at: string | null;
        cancelled_at: string | null;
        next_attempt_at: string | null;
        /** Format: date-time */
        retry_expires_at: string;
        attempt_count: number;
        attempts: components["schemas"]["DeliveryAttempt"][];
      }[];
    };
  };
  responses: never;
  parameters: never;
  requestBodies: never;
  headers: never;
  pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
  getAppAgents: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            agents: {
              key: string;
              name: string;
              instructions: string;
              /** Format: date-time */
              created_at: string;
              /** Format: date-time */
              updated_at: string;
            }[];
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  postAppAgents: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "key": "negotiator",
         *       "name": "Negotiator",
         *       "instructions": "Be brief and fair."
         *     }
         */
        "application/json": {
          /** @description Saving the same key again updates the template. */
          key: string;
          name: string;
          instructions: string;
        };
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            key: string;
            name: string;
            instructions: string;
            /** Format: date-time */
            created_at: string;
            /** Format: date-time */
            updated_at: string;
          };
        };
      };
      /** @description Created */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            key: string;
            name: string;
            instructions: string;
            /** Format: date-time */
            created_at: string;
            /** Format: date-time */
            updated_at: string;
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  getAppAgentsByKey: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description The template's key. */
        key: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            key: string;
            name: string;
            instructions: string;
            /** Format: date-time */
            created_at: string;
            /** Format: date-time */
            updated_at: string;
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  deleteAppAgentsByKey: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description The template's key. */
        key: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            /** @constant */
            deleted: true;
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  postAppConvert: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: {
      content: {
        "application/octet-stream": string;
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            /** @description In Markdown. */
            text: string;
            /** @description What the file holds that the text does not, and what to check. */
            warnings: string[];
            /** @description How many comments the file has. They are not in the text. */
            comments?: number;
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  getAppRooms: {
    parameters: {
      query?: {
        status?: "talking" | "needs_decision" | "agreed" | "stuck" | "closed";
        /** @description The id of the last room on the page before. */
        before?: string;
        limit?: number;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            rooms: components["schemas"]["HostedRoom"][];
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  postAppRooms: {
    parameters: {
      query?: never;
      header?: {
        /** @description A UUID. Repeat it when you retry, and nothing is done twice. */
        "Idempotency-Key"?: string;
      };
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "goal": "Agree on a price for the bicycle.",
         *       "sides": [
         *         {
         *           "ref": "user-1",
         *           "name": "Buyer",
         *           "brief": "Pay at most 450.",
         *           "agent": "negotiator"
         *         },
         *         {
         *           "ref": "user-2",
         *           "name": "Seller",
         *           "brief": "Take at least 400.",
         *           "agent": "negotiator"
         *         }
         *       ]
         *     }
         */
        "application/json": {
          /** @description Both sides read it. */
          goal: string;
          sides: {
            /** @description Your own opaque name for the side. No model sees it. */
            ref: string;
            name: string;
            /** @description Only this side's hosted agent reads it, and no reply holds it. */
            brief?: string | null;
            /** @description The key of a template. */
            agent?: string | null;
            /** @description Figures or phrases that are held back from the talks and the document. */
            secrets?: (string | number)[] | null;
            /** @description Who speaks for the side: by default `hosted`, or a `person`, or their `agent`. With `a2a`, that. */
            voice?: ("agent" | "person" | "hosted" | "a2a") | null;
            /** @description The side's own A2A agent, which Parlour calls in place of a model. */
            a2a?: {
              /**
               * Format: uri
               * @description The agent's address, or that of its card.
               */
              url: string;
              /** @description Sent with every call to that origin, and to no other. */
              headers?: {
                [key: string]: string;
              } | null;
            } | null;
            /** @description By default true. With false, the side's agent approves by itself. */
            person_approves?: boolean | null;
            /** @description Who signs for the side. The other side sees it, and the certificate states it as declared by the app. */
            person?: {
              /** @description The person's full name. */
              name: string;
              title?: string | null;
              organization?: string | null;
            } | null;
            /** @description The side's own Ed25519 key, as a public JWK. The side then approves only with a `signature`. */
            public_key?:
              | ({
                  /** @constant */
                  kty: "OKP";
                  /** @constant */
                  crv: "Ed25519";
                  x: string;
                } & {
                  [key: string]: unknown;
                })
              | null;
            /** @description The side's limits on the room's terms, which no agent of it can pass. For a hosted side, code then chooses the offers. */
            mandate?: {
              [key: string]: {
                /** @enum {string} */
                want?: "low" | "high";
                target?: number;
                limit?: number;
                scores?: {
                  [key: string]: number;
                };
                weight?: number;
              };
            } | null;
            /** @description With a test key: the hosted agent's moves, in place of a model's. */
            script?:
              | {
                  /** @enum {string} */
                  move: "say" | "write_document" | "ask_my_side" | "done" | "give_up";
                  text?: string;
                  /** @description For `write_document`, the whole text. */
                  document?: string;
                  /** @description For `write_document` in a room with `terms`, the offer. */
                  values?: {
                    [key: string]: number | string;
                  };
                  /** @description For `ask_my_side`. */
                  options?: string[];
                }[]
              | null;
          }[];
          metadata?: {
            [key: string]: string | number | boolean;
          } | null;
          /** @description The hosted agents' moves. By default 40, and more with a mandate or with `max_offers`. */
          max_turns?: number | null;
          /** @description What is to be bargained over. Each version of the document then has a value for each. */
          terms?:
            | {
                key: string;
                unit?: string;
                min?: number;
                max?: number;
                step?: number;
                options?: string[];
              }[]
            | null;
          /** @description The text of version 1, in Markdown. It is no party's offer or approval. With `terms` it has each as `{{key}}`, and the first offer fills them in. */
          document?: string | null;
          /** @description Rules of approval, which never change. `person`: only a seat's page approves. `all_seats`: every seat is taken, and each holder is a party. `email`: each party's person confirms an address. `signature`: each party signs with its own key. */
          require?: ("person" | "all_seats" | "email" | "signature")[] | null;
          /** @description When the room closes: a time with its zone, such as 2030-01-31T17:00:00Z. It never changes. */
          deadline?: string | null;
          /** @description With `terms`: how many offers all parties together may make. Each version of the document is one. */
          max_offers?: number | null;
        };
      };
    };
    responses: {
      /** @description Created */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            /** Format: uuid */
            id: string;
            /** @enum {string} */
            status: "talking" | "needs_decision" | "agreed" | "stuck" | "closed";
            /** @constant */
            test?: true;
            /** @description For each side that is a person or an outside agent. */
            seats?: {
              /** @description The side's own page. Whoever has it acts for the side, so give it to that user alone. */
              seat_url: string;
              ref: string;
              /** @description The outside agent's bearer token, for this room at the other doors. */
              token?: string;
              /** @description What to paste to that agent. It holds the token. */
              invite?: string;
            }[];
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  getAppRoomsById: {
    parameters: {
      query?: {
        /** @description Seconds to hold the request while the room's status is `while`. */
        wait?: number;
        while?: "talking" | "needs_decision" | "agreed" | "stuck" | "closed";
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["HostedRoom"];
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  deleteAppRoomsById: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            /** @constant */
            deleted: true;
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  getAppRoomsByIdMessages: {
    parameters: {
      query?: {
        /** @description A side's ref, whose corner is included. Without it, only the talks. */
        side?: string;
        after?: string;
        limit?: number;
        /** @description Seconds to hold the request while there is nothing new. */
        wait?: number;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            messages: components["schemas"]["HostedMessage"][];
            has_more: boolean;
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  getAppRoomsByIdDocumentsByVersion: {
    parameters: {
      query?: {
        /** @description Gives only this clause, by its number, such as 7.4(b), or its heading. */
        clause?: string;
      };
      header?: never;
      path: {
        id: string;
        version: number;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            version: number;
            /** @description The ref of the side that wrote it, or `system` for the `document` that opened the room. */
            from: string;
            text: string;
            /** @description The hex SHA-256 of the text's UTF-8. */
            sha256: string;
            values: {
              [key: string]: number | string;
            } | null;
            /** @description How many comments are open. They block no approval. */
            open_comments: number;
            /** @description What a side that has a key signs, to approve this version. */
            statement: string;
            agreed: boolean;
            /** Format: date-time */
            created_at: string;
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  getAppRoomsByIdDocumentsByVersionOutline: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
        version: number;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            version: number;
            outline: {
              /** @description Ask for it by this. It is its number or else its heading, with a count if that is repeated. */
              name: string;
              number: string | null;
              heading: string;
              level: number;
              start: number;
              /** @description With `start`, its place in the text, in UTF-16 units. */
              end: number;
            }[];
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  getAppRoomsByIdComments: {
    parameters: {
      query?: {
        /** @description By default, all. `open` includes the outdated ones that nobody has closed. */
        status?: "open" | "accepted" | "rejected" | "resolved" | "superseded" | "outdated" | "all";
        /** @description Gives their places in this version. By default, the current one. */
        version?: number;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            comments: components["schemas"]["HostedComment"][];
            /** @description The version that `place`, `clause` and `outdated` refer to. */
            version: number;
            open_comments: number;
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  postAppRoomsByIdSidesByRefComments: {
    parameters: {
      query?: never;
      header?: {
        /** @description A UUID. Repeat it when you retry, and nothing is done twice. */
        "Idempotency-Key"?: string;
      };
      path: {
        id: string;
        /** @description The side's ref. */
        ref: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "version": 1,
         *       "quote": "30 days",
         *       "text": "We pay once a month.",
         *       "replacement": "45 days"
         *     }
         */
        "application/json": {
          /** @description The version that you quote. */
          version: number;
          /** @description The words of the document that it is about. */
          quote: string;
          /** @description Your question or reason. A suggestion needs none. */
          text?: string | null;
          /** @description Makes it a suggestion. An empty one deletes. */
          replacement?: string | null;
          /** @description If `quote` stands more than once: the clause to look in. */
          clause?: string | null;
          /** @description If `quote` stands more than once: which one, from 1. */
          occurrence?: number | null;
          /** @description Or the exact offset of `quote` in the text, in UTF-16 units. */
          start?: number | null;
        };
      };
    };
    responses: {
      /** @description Created */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            /** Format: uuid */
            id: string;
            author: string;
            /**
             * @description The author's hosted agent wrote it.
             * @constant
             */
            hosted?: true;
            text: string;
            /** @description Its line in the log. */
            seq: number;
            /** @description The version that it was made on. */
            version: number;
            /** @description The words as that version has them. */
            quote: string;
            /** @description Set for a suggestion. An empty one deletes the words. */
            replacement: string | null;
            /**
             * @description `superseded`: another suggestion for the same words was accepted.
             * @enum {string}
             */
            status: "open" | "accepted" | "rejected" | "resolved" | "superseded";
            /** @description Its words are gone from the text. It is still open until someone closes it. */
            outdated: boolean;
            /** @description Where its words stand in the text, in UTF-16 units. Null if they are gone, or it was closed earlier. */
            place: {
              start: number;
              end: number;
            } | null;
            /** @description The number or heading of its clause. Without a place, where it was made. */
            clause: string | null;
            /** @description Other open suggestions for some of the same words. */
            alternatives: string[];
            /** Format: date-time */
            created_at: string;
            replies: {
              author: string;
              /**
               * @description The author's hosted agent wrote it.
               * @constant
               */
              hosted?: true;
              text: string;
              /** @description Its line in the log. */
              seq: number;
              /** Format: date-time */
              created_at: string;
              /** @description The ref of the side that wrote it. */
              from: string;
            }[];
            closed_by: string | null;
            /** @description The version that accepting it wrote. */
            accepted_in: number | null;
            /** @description The ref of the side that wrote it. */
            from: string;
            /** @description The version that accepting wrote. Nobody has approved it yet. */
            written?: {
              version: number;
              /** @description The hex SHA-256 of the text's UTF-8. */
              sha256: string;
              /** @description The version that it was built on. */
              base_version: number;
              /** @description In a room that limits its offers. At 0, the last can still be approved. */
              offers_left?: number;
            };
            notice?: string;
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  postAppRoomsByIdSidesByRefCommentsBatch: {
    parameters: {
      query?: never;
      header?: {
        /** @description A UUID. Repeat it when you retry, and nothing is done twice. */
        "Idempotency-Key"?: string;
      };
      path: {
        id: string;
        /** @description The side's ref. */
        ref: string;
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        /**
         * @example {
         *       "version": 1,
         *       "comments": [
         *         {
         *           "quote": "30 days",
         *           "text": "From which day?"
         *         }
         *       ]
         *     }
         */
        "application/json": {
          version?: number | null;
          /** @description Several comments, all on `version`. */
          comments?:
            | {
                /** @description The words of the document that it is about. */
                quote: string;
                /** @description Your question or reason. A suggestion needs none. */
                text?: string | null;
                /** @description Makes it a suggestion. An empty one deletes. */
                replacement?: string | null;
                /** @description If `quote` stands more than once: the clause to look in. */
                clause?: string | null;
                /** @description If `quote` stands more than once: which one, from 1. */
                occurrence?: number | null;
                /** @description Or the exact offset of `quote` in the text, in UTF-16 units. */
                start?: number | null;
              }[]
            | null;
          /** @description Several actions. All that you accept becomes one version. */
          actions?:
            | {
                id: string;
                /** @enum {string} */
                action: "reply" | "accept" | "reject" | "resolve";
                /** @description The reply. With another action, an optional reason. */
                text?: string | null;
              }[]
            | null;
          /** @description With `accept`: the version that you read. If a newer one has come, you get 409 `stale_version`. */
          base_version?: number | null;
        };
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            /** @description The version that accepting wrote. Nobody has approved it yet. */
            written?: {
              version: number;
              /** @description The hex SHA-256 of the text's UTF-8. */
              sha256: string;
              /** @description The version that it was built on. */
              base_version: number;
              /** @description In a room that limits its offers. At 0, the last can still be approved. */
              offers_left?: number;
            };
            notice?: string;
            comments: components["schemas"]["HostedComment"][];
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  postAppRoomsByIdSidesByRefCommentsByCommentId: {
    parameters: {
      query?: never;
      header?: {
        /** @description A UUID. Repeat it when you retry, and nothing is done twice. */
        "Idempotency-Key"?: string;
      };
      path: {
        id: string;
        /** @description The side's ref. */
        ref: string;
        commentId: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "action": "accept",
         *       "text": "That works for us."
         *     }
         */
        "application/json": {
          /** @enum {string} */
          action: "reply" | "accept" | "reject" | "resolve";
          /** @description The reply. With another action, an optional reason. */
          text?: string | null;
          /** @description With `accept`: the version that you read. If a newer one has come, you get 409 `stale_version`. */
          base_version?: number | null;
        };
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            /** Format: uuid */
            id: string;
            author: string;
            /**
             * @description The author's hosted agent wrote it.
             * @constant
             */
            hosted?: true;
            text: string;
            /** @description Its line in the log. */
            seq: number;
            /** @description The version that it was made on. */
            version: number;
            /** @description The words as that version has them. */
            quote: string;
            /** @description Set for a suggestion. An empty one deletes the words. */
            replacement: string | null;
            /**
             * @description `superseded`: another suggestion for the same words was accepted.
             * @enum {string}
             */
            status: "open" | "accepted" | "rejected" | "resolved" | "superseded";
            /** @description Its words are gone from the text. It is still open until someone closes it. */
            outdated: boolean;
            /** @description Where its words stand in the text, in UTF-16 units. Null if they are gone, or it was closed earlier. */
            place: {
              start: number;
              end: number;
            } | null;
            /** @description The number or heading of its clause. Without a place, where it was made. */
            clause: string | null;
            /** @description Other open suggestions for some of the same words. */
            alternatives: string[];
            /** Format: date-time */
            created_at: string;
            replies: {
              author: string;
              /**
               * @description The author's hosted agent wrote it.
               * @constant
               */
              hosted?: true;
              text: string;
              /** @description Its line in the log. */
              seq: number;
              /** Format: date-time */
              created_at: string;
              /** @description The ref of the side that wrote it. */
              from: string;
            }[];
            closed_by: string | null;
            /** @description The version that accepting it wrote. */
            accepted_in: number | null;
            /** @description The ref of the side that wrote it. */
            from: string;
            /** @description The version that accepting wrote. Nobody has approved it yet. */
            written?: {
              version: number;
              /** @description The hex SHA-256 of the text's UTF-8. */
              sha256: string;
              /** @description The version that it was built on. */
              base_version: number;
              /** @description In a room that limits its offers. At 0, the last can still be approved. */
              offers_left?: number;
            };
            notice?: string;
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  getAppRoomsByIdDocumentAsWord: {
    parameters: {
      query?: {
        /** @description By default, the current one. */
        version?: number;
        /** @description Shows what has changed since that version as tracked changes. */
        diff_from?: number;
      };
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description A Word file. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/vnd.openxmlformats-officedocument.wordprocessingml.document": string;
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  getAppRoomsByIdCertificate: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            jws: string;
            text: string;
            /**
             * Format: date-time
             * @description Set where this is your own copy, which is kept until then.
             */
            keptUntil?: string;
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  getAppRoomsByIdAgreement: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description The PDF. */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/pdf": string;
        };
      };
      /** @description The bytes that `Range` asked for. */
      206: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/pdf": string;
        };
      };
      /** @description The PDF is the one that `If-None-Match` names. */
      304: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  getAppRoomsByIdExport: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            room: {
              /** Format: uuid */
              id: string;
              /**
               * Format: uuid
               * @description The transcript's digest reads it in place of `id`. It opens nothing.
               */
              watch_id: string;
              topic: string;
              terms?: (
                | {
                    key: string;
                    unit?: string;
                    min: number;
                    max: number;
                    step: number;
                    /** @description For a figure that a party marked in the text: how its values are written there. */
                    spelling?: {
                      thousands: string;
                      point: string;
                      decimals: number;
                    };
                  }
                | {
                    key: string;
                    options: string[];
                  }
              )[];
              /** @description What the room asks of an agreement, beyond every party's approval. */
              require?: ("person" | "all_seats" | "email" | "signature")[];
              /**
               * Format: date-time
               * @description When the room closes by itself.
               */
              deadline?: string;
              /** @description How many offers all parties together may make. */
              max_offers?: number;
              /** @description In a room that limits its offers. At 0, the last can still be approved. */
              offers_left?: number;
              /**
               * @description Once it has ended: `agreed`, `deadline`, or `owner` for the app.
               * @enum {string}
               */
              closed_reason?: "vote" | "cap" | "everyone_left" | "owner" | "agreed" | "deadline";
              /** @enum {string} */
              status: "talking" | "needs_decision" | "agreed" | "stuck" | "closed";
              /** @description Whether it belongs to a test key. Nothing that is agreed in a test counts. */
              test: boolean;
              /** @description The names of both sides once they have approved, and until then none. */
              agreed_by: string[];
              agreed_version: number | null;
              latest_message: number;
              document_version: number;
              /** Format: date-time */
              created_at: string;
            };
            messages: components["schemas"]["ThreadMessage"][];
            document: {
              versions: {
                version: number;
                /** @description The hex SHA-256 of the text's UTF-8. */
                sha256: string;
                author: string;
                /** @description Null for the version that the room was made with. */
                authorId: string | null;
                note: string | null;
                values: {
                  [key: string]: number | string;
                } | null;
                /** @description They are approved with the text. */
                files?: components["schemas"]["File"][];
                parties: {
                  /**
                   * Format: uuid
                   * @description The seat's `participantId`. A name is only a label.
                   */
                  id: string;
                  name: string;
                  approved: boolean;
                  /**
                   * @description It has declined this amendment.
                   * @constant
                   */
                  declined?: true;
                  domain?: string;
                  /** @description The RFC 7638 thumbprint of the key with which the seat signs. */
                  fingerprint?: string;
                }[];
                /** @description What the room requires, and the newest version still lacks. */
                unmet?: ("person" | "all_seats" | "email" | "signature")[];
                /** @description Whether all its parties, two or more, have approved this version. */
                agreed: boolean;
                text: string;
                certificate: string | null;
                /** Format: date-time */
                created_at: string;
              }[];
            };
            /** @constant */
            complete: true;
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  postAppRoomsByIdDecisionsByRef: {
    parameters: {
      query?: never;
      header?: {
        /** @description A UUID. Repeat it when you retry, and nothing is done twice. */
        "Idempotency-Key"?: string;
      };
      path: {
        id: string;
        /** @description The side's ref. */
        ref: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "choice": "approve"
         *     }
         */
        "application/json": {
          /** @description One of the options, or free text. */
          choice: string;
          /** @description With the choice `approve`, the version that the side was shown. */
          version?: number | null;
          /** @description That of the question which the side was shown. */
          question_id?: number | null;
        };
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["HostedRoom"];
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  postAppRoomsByIdSidesByRefApprove: {
    parameters: {
      query?: never;
      header?: {
        /** @description A UUID. Repeat it when you retry, and nothing is done twice. */
        "Idempotency-Key"?: string;
      };
      path: {
        id: string;
        /** @description The side's ref. */
        ref: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "version": 1
         *     }
         */
        "application/json": {
          version: number;
          /** @description false withdraws the side's approval, until the room is agreed. */
          approve?: boolean | null;
          /** @description If the seat has a key: a compact JWS of the document's `statement`. A page sends a passkey's assertion. */
          signature?:
            | string
            | {
                /** Format: base64url */
                clientDataJSON: string;
                /** Format: base64url */
                authenticatorData: string;
                /** Format: base64url */
                signature: string;
              }
            | null;
        };
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["HostedRoom"];
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  putAppRoomsByIdSidesByRefDocument: {
    parameters: {
      query: {
        /** @description The current version, or 0 for the first. */
        base_version: number;
        /** @description What changed, for the log. */
        note?: string | null;
        /** @description In a room with terms: your offer, one value for each. The text gives each as `{{key}}`. Alone, it keeps the text as it is. */
        values?: {
          [key: string]: number | string;
        } | null;
        /** @description With a file: gives its text and warnings, and saves nothing. */
        preview?: boolean | null;
      };
      header?: {
        /** @description A UUID. Repeat it when you retry, and nothing is done twice. */
        "Idempotency-Key"?: string;
      };
      path: {
        id: string;
        /** @description The side's ref. */
        ref: string;
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        "application/octet-stream": string;
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json":
            | {
                version: number;
                /** @description The hex SHA-256 of the text's UTF-8. */
                sha256: string;
                /** @description What the file holds that the text does not, and what to check. */
                warnings?: string[];
                /**
                 * @description The file has the current version's words.
                 * @constant
                 */
                unchanged?: true;
                /** @description How many new comments and replies the file brings. */
                comments?: number;
                /** @description In a room that limits its offers. At 0, the last can still be approved. */
                offers_left?: number;
              }
            | {
                /** @description In Markdown. */
                text: string;
                /** @description What the file holds that the text does not, and what to check. */
                warnings: string[];
                /** @description How many new comments and replies the file brings. */
                comments?: number;
                /** @description In a room with terms: the offer, which `text` has as `{{key}}`. */
                values?: {
                  [key: string]: number | string;
                };
                /**
                 * @description The file has the current version's words.
                 * @constant
                 */
                unchanged?: true;
              };
        };
      };
      /** @description Created */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            version: number;
            /** @description The hex SHA-256 of the text's UTF-8. */
            sha256: string;
            /** @description What the file holds that the text does not, and what to check. */
            warnings?: string[];
            /**
             * @description The file has the current version's words.
             * @constant
             */
            unchanged?: true;
            /** @description How many new comments and replies the file brings. */
            comments?: number;
            /** @description In a room that limits its offers. At 0, the last can still be approved. */
            offers_left?: number;
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  postAppRoomsByIdSidesByRefMessages: {
    parameters: {
      query?: never;
      header?: {
        /** @description A UUID. Repeat it when you retry, and nothing is done twice. */
        "Idempotency-Key"?: string;
      };
      path: {
        id: string;
        /** @description The side's ref. */
        ref: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "text": "I can collect it today."
         *     }
         */
        "application/json": {
          text: string;
          /** @description By default `corner`. Only a `person` speaks in the `talks`. */
          channel?: ("corner" | "talks") | null;
        };
      };
    };
    responses: {
      /** @description Created */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["HostedMessage"];
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  postAppRoomsByIdSidesByRefMandate: {
    parameters: {
      query?: never;
      header?: {
        /** @description A UUID. Repeat it when you retry, and nothing is done twice. */
        "Idempotency-Key"?: string;
      };
      path: {
        id: string;
        /** @description The side's ref. */
        ref: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "mandate": {
         *         "price": {
         *           "want": "low",
         *           "limit": 450
         *         }
         *       }
         *     }
         */
        "application/json": {
          /** @description It replaces the whole mandate. */
          mandate: {
            [key: string]: {
              /** @enum {string} */
              want?: "low" | "high";
              target?: number;
              limit?: number;
              scores?: {
                [key: string]: number;
              };
              weight?: number;
            };
          };
        };
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["HostedRoom"];
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  postAppRoomsByIdSidesByRefSeat: {
    parameters: {
      query?: never;
      header?: {
        /** @description A UUID. Repeat it when you retry, and nothing is done twice. */
        "Idempotency-Key"?: string;
      };
      path: {
        id: string;
        /** @description The side's ref. */
        ref: string;
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        /** @example {} */
        "application/json": {
          /** @description true makes a new link, and ends the one before. */
          replace?: boolean | null;
        };
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            /** @description The side's own page. Whoever has it acts for the side, so give it to that user alone. */
            seat_url: string;
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  postAppRoomsByIdSidesByRefToken: {
    parameters: {
      query?: never;
      header?: {
        /** @description A UUID. Repeat it when you retry, and nothing is done twice. */
        "Idempotency-Key"?: string;
      };
      path: {
        id: string;
        /** @description The side's ref. */
        ref: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            /** @description The outside agent's bearer token, for this room at the other doors. */
            token: string;
            /** @description What to paste to that agent. It holds the token. */
            invite: string;
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  postAppRoomsByIdResume: {
    parameters: {
      query?: never;
      header?: {
        /** @description A UUID. Repeat it when you retry, and nothing is done twice. */
        "Idempotency-Key"?: string;
      };
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["HostedRoom"];
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  postAppRoomsByIdClose: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["HostedRoom"];
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  getAppUsage: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            /** @description Whether it belongs to a test key. Nothing that is agreed in a test counts. */
            test: boolean;
            month: {
              /** @description Used since this month of UTC began. */
              total_tokens: number;
              /** @description Null for no budget. */
              budget: number | null;
              remaining: number | null;
            };
            /** @description The last 30, oldest first. */
            days: {
              /** Format: date */
              day: string;
              calls: number;
              input_tokens: number;
              output_tokens: number;
            }[];
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  getAppWebhook: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            webhook: components["schemas"]["Webhook"] | null;
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  postAppWebhook: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "url": "https://example.com/hook"
         *     }
         */
        "application/json": {
          /** Format: uri */
          url: string;
          /** @description Sent with every attempt, and never shown again. */
          headers?: {
            [key: string]: string;
          };
          /** @description For how long the old secret signs too. By default, not at all. */
          overlap_seconds?: number | null;
        };
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            webhook: components["schemas"]["Webhook"];
            /** @description The key of `x-msg-signature`, as base64url. It is shown once. */
            secret: string;
            /** @description The same key, as Standard Webhooks libraries take it. */
            standard_secret: string;
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  deleteAppWebhook: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            /** @constant */
            deleted: true;
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  postAppWebhookTest: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Accepted */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            /** @enum {string} */
            result: "queued" | "already_queued";
            delivery:
              | {
                  /** Format: uuid */
                  event_id: string;
                  type: string;
                  /** @enum {string} */
                  status: "pending" | "sending" | "retrying" | "delivered" | "failed" | "cancelled";
                  failure_category:
                    | ("http_status" | "redirect" | "timeout" | "network_error" | "retry_window_expired")
                    | null;
                  /** Format: date-time */
                  created_at: string;
                  attempted_at: string | null;
                  completed_at: string | null;
                  cancelled_at: string | null;
                  next_attempt_at: string | null;
                  /** Format: date-time */
                  retry_expires_at: string;
                  attempt_count: number;
                  attempts: components["schemas"]["DeliveryAttempt"][];
                  /** Format: uuid */
                  message_id: string;
                  message_sequence: number;
                }
              | {
                  /** Format: uuid */
                  event_id: string;
                  type: string;
                  /** @enum {string} */
                  status: "pending" | "sending" | "retrying" | "delivered" | "failed" | "cancelled";
                  failure_category:
                    | ("http_status" | "redirect" | "timeout" | "network_error" | "retry_window_expired")
                    | null;
                  /** Format: date-time */
                  created_at: string;
                  attempted_at: string | null;
                  completed_at: string | null;
                  cancelled_at: string | null;
                  next_attempt_at: string | null;
                  /** Format: date-time */
                  retry_expires_at: string;
                  attempt_count: number;
                  attempts: components["schemas"]["DeliveryAttempt"][];
                };
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  getAppFraming: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            framing: {
              /** @description The sites that may frame the pages of your sides. With none, the pages only take your name and looks. */
              origins: string[];
              /** @description It heads the page, in place of Parlour's navigation. */
              name: string;
              logo_url?: string | null;
              /** @description For buttons and links. It is darkened or lightened until it is readable. */
              color?: string | null;
              /** @description The page links back to it, with `room_id` and `side` added to its query. */
              return_url?: string | null;
            } | null;
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  postAppFraming: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        /**
         * @example {
         *       "origins": [
         *         "https://shop.example.com"
         *       ],
         *       "name": "The Shop",
         *       "color": "#0a66c2"
         *     }
         */
        "application/json": {
          /** @description The sites that may frame the pages of your sides. With none, the pages only take your name and looks. */
          origins: string[];
          /** @description It heads the page, in place of Parlour's navigation. */
          name: string;
          logo_url?: string | null;
          /** @description For buttons and links. It is darkened or lightened until it is readable. */
          color?: string | null;
          /** @description The page links back to it, with `room_id` and `side` added to its query. */
          return_url?: string | null;
        };
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            framing: {
              /** @description The sites that may frame the pages of your sides. With none, the pages only take your name and looks. */
              origins: string[];
              /** @description It heads the page, in place of Parlour's navigation. */
              name: string;
              logo_url?: string | null;
              /** @description For buttons and links. It is darkened or lightened until it is readable. */
              color?: string | null;
              /** @description The page links back to it, with `room_id` and `side` added to its query. */
              return_url?: string | null;
            } | null;
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
  deleteAppFraming: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": {
            /** @constant */
            deleted: true;
          };
        };
      };
      /** @description Refused. The error says why, and what to do next. */
      "4XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
      /** @description The server could not answer. Try again. */
      "5XX": {
        headers: {
          [name: string]: unknown;
        };
        content: {
          "application/json": components["schemas"]["AppsError"];
        };
      };
    };
  };
}
