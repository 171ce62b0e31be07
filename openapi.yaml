# Made by `cardledger openapi`. Change the schemas, not this file.
openapi: 3.1.0
info:
  description: 'An event-sourced, provably fair backend for card games.


    The **operator** sends an API key, a **player**, **seat** or **spectator** its token, and a

    **guest** nothing. A player acts as its seat in each of its games.

    A server with no API keys listens on loopback only, and takes a request with no credential as the

    operator''s.


    Later versions add fields, routes, event types, error codes and end reasons.

    Ignore what you don''t know.

    '
  title: cardledger
  version: 0.2.0
servers:
- url: /
tags:
- name: lobby
  description: Creating games, and getting people into their seats.
- name: matchmaking
  description: 'Quick match: a game with whoever else wants one.'
- name: play
  description: Views, moves, hints and reviews.
- name: updates
  description: 'A game''s log: by page, by long poll, as a feed, or on the socket.'
- name: players
  description: Player tokens, and a player's own games.
- name: proof
  description: Signed receipts, the keys that check them and seals, and replays.
- name: operator
  description: Listing, ending and erasing games.
- name: statistics
  description: Statistics, ratings and leaderboards. They need a database.
- name: system
  description: For load balancers, monitoring and code generators.
paths:
  /v1/rules:
    get:
      operationId: get_rules
      tags:
      - lobby
      summary: List the games and their options
      description: Presets, options with their ranges and defaults, and bot levels.
      security: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Rules'
        '403':
          $ref: '#/components/responses/Problem403'
  /v1/games:
    post:
      operationId: create_game
      tags:
      - lobby
      summary: Create a game
      description: 'The game is dealt at once, unless a seat is open.


        A player takes the one `human` seat, and gets its own token back in `seat_tokens`. To add

        entropy, it reserves an open seat with its own `player_id` instead, and then joins. Where the

        server lets guests in, a guest may create a game with at most one `human` seat.


        Callers: operator, player, guest.'
      security:
      - bearer: []
      - {}
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewGame'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CreatedGame'
          headers:
            Idempotent-Replayed:
              description: '`true` if this was a repeat.'
              schema:
                type: string
            Location:
              description: The path of the new game.
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: list_games
      tags:
      - operator
      summary: List games
      description: 'The latest first. A cursor neither skips a game nor repeats one.


        With `sort=updated`, a game that changes meanwhile moves to the front, behind the cursor.


        Callers: operator.'
      security:
      - bearer: []
      parameters:
      - in: query
        name: player_id
        description: Only this player's games.
        schema:
          type: string
          minLength: 1
          maxLength: 128
        required: false
      - in: query
        name: status
        description: Only games in this state.
        schema:
          type: string
          enum:
          - waiting
          - playing
          - finished
        required: false
      - in: query
        name: game
        description: Only this kind of game.
        schema:
          type: string
          enum:
          - go_fish
          - hand_and_foot
        required: false
      - in: query
        name: updated_after
        description: Only games whose `updated_at` is later than this.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: sort
        description: The latest first, by `created_at` or by `updated_at`.
        schema:
          type: string
          default: created
          enum:
          - created
          - updated
        required: false
      - in: query
        name: limit
        description: The most games to return.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^[0-9a-f]{11}[0-9a-f]{2}[a-z2-7]{22}$
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GamePage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/invites/{code}:
    get:
      operationId: preview_invite
      tags:
      - lobby
      summary: Preview an invite
      description: 'The game''s public view. Keep its `commitment` before you join.


        Callers: operator, player, guest.'
      security:
      - bearer: []
      - {}
      parameters:
      - in: path
        name: code
        required: true
        schema:
          type: string
        example: 0AK3VQ7MZX2B
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/join:
    post:
      operationId: join_game
      tags:
      - lobby
      summary: Join a game
      description: 'Take an open seat. The game is dealt when the last one is taken.


        Callers: operator, player, guest.'
      security:
      - bearer: []
      - {}
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JoinRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seated'
          headers:
            Idempotent-Replayed:
              description: '`true` if this was a repeat.'
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{id}/start:
    post:
      operationId: start_game
      tags:
      - lobby
      summary: Start with bots
      description: 'Fill the open seats with bots, which deals the game. A host is the only seat that
        may.


        Callers: operator, seat, player.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: 0ak3vq7mzx2b5nw4hj6tdcyf
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StartRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
          headers:
            Idempotent-Replayed:
              description: '`true` if this was a repeat.'
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{id}/rematch:
    post:
      operationId: ask_for_rematch
      tags:
      - lobby
      summary: Ask for a rematch
      description: 'Take your seat in the one follow-up game, which is dealt once every person has asked.


        It has the same players and settings, and no stacked decks. Asking again gives the same token.

        If it was called off before its deal, this makes a new offer.


        Callers: seat, player.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: 0ak3vq7mzx2b5nw4hj6tdcyf
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RematchRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Seated'
          headers:
            Idempotent-Replayed:
              description: '`true` if this was a repeat.'
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{id}/rematch/commitment:
    post:
      operationId: commit_to_rematch
      tags:
      - lobby
      summary: Get the rematch's commitment
      description: 'Keep it, and then choose your `entropy`. This makes no offer, and takes no seat.


        Callers: seat, player.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: 0ak3vq7mzx2b5nw4hj6tdcyf
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CommitmentRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Commitment'
          headers:
            Idempotent-Replayed:
              description: '`true` if this was a repeat.'
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{id}/seats/{n}:
    delete:
      operationId: leave_seat
      tags:
      - lobby
      summary: Leave a seat
      description: 'Before the deal: leave, withdraw from a rematch, or as host or operator remove someone.


        The seat is open again, and its tokens end. An open seat loses its reservation. A player who

        deletes their own open seat in a rematch declines it, and it is aborted.


        Callers: operator, seat, player.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: 0ak3vq7mzx2b5nw4hj6tdcyf
      - in: path
        name: n
        required: true
        schema:
          type: integer
          minimum: 0
        example: 1
      - $ref: '#/components/parameters/IdempotencyKey'
      responses:
        '204':
          description: No Content
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{id}/links:
    get:
      operationId: get_links
      tags:
      - lobby
      summary: Get the links
      description: 'The invite code, and spectator tokens for this game and its rematch.


        Callers: operator, seat, spectator, player.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: 0ak3vq7mzx2b5nw4hj6tdcyf
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Links'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{id}/seats/{n}/token:
    post:
      operationId: issue_token
      tags:
      - lobby
      summary: Issue a seat token
      description: 'One more token for a person''s seat. In a live game, the table sees `token_issued`.


        A token also leads to its seat in a rematch, so the rematch is told too, and revokes too.


        Callers: operator.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: 0ak3vq7mzx2b5nw4hj6tdcyf
      - in: path
        name: n
        required: true
        schema:
          type: integer
          minimum: 0
        example: 0
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TokenRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IssuedToken'
          headers:
            Idempotent-Replayed:
              description: '`true` if this was a repeat.'
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{id}/invite:
    post:
      operationId: renew_invite
      tags:
      - lobby
      summary: Replace the invite code
      description: 'Until the deal, the host or the operator may. Earlier codes then let nobody in.


        Those who have joined keep their seats. A repeat gives the code that is in force.


        Callers: operator, seat, player.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: 0ak3vq7mzx2b5nw4hj6tdcyf
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InviteRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Invite'
          headers:
            Idempotent-Replayed:
              description: '`true` if this was a repeat.'
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{id}/invite/qr:
    get:
      operationId: get_invite_qr
      tags:
      - lobby
      summary: Get the invite as a QR code
      description: 'The server adds the code to your `prefix`, so that no request''s address holds it.


        Callers: operator, seat, player.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: 0ak3vq7mzx2b5nw4hj6tdcyf
      - in: query
        name: prefix
        description: What comes before the code, such as `https://cards.example/#/join/`.
        schema:
          type: string
          default: ''
          maxLength: 256
          pattern: ^[!-~]*$
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/QrCode'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/matchmaking:
    post:
      operationId: take_ticket
      tags:
      - matchmaking
      summary: Search for a game
      description: 'The ticket is `matched` at once if a table can be filled.


        Asking again for the same kind of game, while searching, gives the same ticket.


        Callers: operator, player.'
      security:
      - bearer: []
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TicketRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
          headers:
            Idempotent-Replayed:
              description: '`true` if this was a repeat.'
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/matchmaking/{ticket_id}:
    get:
      operationId: get_ticket
      tags:
      - matchmaking
      summary: Get a ticket
      description: '`wait` makes it a long poll. A ticket can be read for an hour after its search ends.


        Callers: operator, player.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: ticket_id
        required: true
        schema:
          type: string
        example: 0a41c7e2b95d08f36a7c1e5d90b3f8a2647cd1e0
      - in: query
        name: wait
        description: While it is `searching`, wait up to this many seconds for that to change.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 30.0
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: cancel_ticket
      tags:
      - matchmaking
      summary: Cancel a search
      description: 'Read the reply''s `status`: a ticket that was `matched` first stays so, and has its
        seat.


        Callers: operator, player.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: ticket_id
        required: true
        schema:
          type: string
        example: 0a41c7e2b95d08f36a7c1e5d90b3f8a2647cd1e0
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{id}:
    get:
      operationId: get_game
      tags:
      - play
      summary: Get the view
      description: 'All that the caller may know, and the moves that it can make. The operator only watches.


        Callers: operator, seat, spectator, player.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: 0ak3vq7mzx2b5nw4hj6tdcyf
      - in: query
        name: at
        description: The view as it was at this entry, even one that was later undone.
        schema:
          type: integer
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: seat
        description: This seat's view. Only once the game is finished.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: before_deal
        description: 'If the entry ends a round and deals another: the round''s last table.'
        schema:
          type: boolean
          default: false
        required: false
      - $ref: '#/components/parameters/IfNoneMatch'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
          headers:
            ETag:
              description: Send it back as `If-None-Match`.
              schema:
                type: string
        '304':
          description: Not Modified
          headers:
            ETag:
              description: Send it back as `If-None-Match`.
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: delete_game
      tags:
      - operator
      summary: Delete a game
      description: 'Erase the game, its record, and everything that points to it.


        Callers: operator.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
      responses:
        '204':
          description: No Content
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{id}/moves:
    post:
      operationId: play_move
      tags:
      - play
      summary: Play a move
      description: 'Play as the token''s seat.


        A request is judged in this order: credential, JSON, idempotency key, schema,

        `expected_version`, status, turn, rules. A repeat of an accepted move gets its first `entry`

        and the current `view`, for the life of the game.


        Callers: seat, player.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: 0ak3vq7mzx2b5nw4hj6tdcyf
      - in: query
        name: dry_run
        description: 'Only check the move: 204, or its refusal.'
        schema:
          type: boolean
          default: false
        required: false
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Move'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MovePlayed'
          headers:
            Idempotent-Replayed:
              description: '`true` if this was a repeat.'
              schema:
                type: string
        '204':
          description: No Content
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{id}/hint:
    get:
      operationId: get_hint
      tags:
      - play
      summary: Get a hint
      description: 'For the seat on turn. Forbidden in a game that was created with `hints: false`.


        Callers: seat, player.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: 0ak3vq7mzx2b5nw4hj6tdcyf
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Hint'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{id}/review:
    get:
      operationId: get_review
      tags:
      - play
      summary: Review a finished game
      description: 'The moves of a seat that the `hard` bot would have played otherwise, and why.


        Callers: operator, seat, spectator, player.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: 0ak3vq7mzx2b5nw4hj6tdcyf
      - in: query
        name: seat
        description: Whose moves to review. By default, the caller's own.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483647
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{id}/record:
    get:
      operationId: get_record
      tags:
      - play
      summary: Get the audit record
      description: 'Every card and the seed. Nobody gets it until the game is finished, the operator included.


        Callers: operator, seat, spectator, player.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: 0ak3vq7mzx2b5nw4hj6tdcyf
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AuditRecord'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{id}/events:
    get:
      operationId: get_events
      tags:
      - updates
      summary: Read the log
      description: 'Entries after a `seq`, without those that were undone. `wait` makes it a long poll.


        Callers: operator, seat, spectator, player.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: 0ak3vq7mzx2b5nw4hj6tdcyf
      - in: query
        name: after
        description: Start with the first entry after this `seq`.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: limit
        description: The most entries to return.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: wait
        description: With no newer entry, wait up to this many seconds for one.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 30.0
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EntryPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{id}/feed:
    get:
      operationId: get_feed
      tags:
      - updates
      summary: Follow the feed
      description: 'Server-sent events, from `Last-Event-ID`, else from `after`, else from the start.


        | event | data |

        |---|---|

        | `entry` | an `Entry`, whose `seq` is the event''s id |

        | `view` | the `View`, whenever the feed has caught up |

        | `reset` | `{}`: a failover lost entries that you hold. Drop them all; the log follows anew |


        A comment is sent as a heartbeat. When the feed closes, connect again. Ignore unknown events.


        Callers: operator, seat, spectator, player.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: 0ak3vq7mzx2b5nw4hj6tdcyf
      - in: query
        name: after
        description: Start with the first entry after this `seq`.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: head
        description: The `hash` of the entry `after`. If ours differs, you are sent `reset`.
        schema:
          type: string
          minLength: 64
          maxLength: 64
          pattern: ^[0-9a-f]*$
        required: false
      - $ref: '#/components/parameters/LastEventId'
      - $ref: '#/components/parameters/AccessToken'
      responses:
        '200':
          description: OK
          content:
            text/event-stream:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/socket:
    get:
      operationId: open_socket
      tags:
      - updates
      summary: Open the socket
      description: 'A WebSocket of JSON text, on which to follow several games and to move.


        You send `ClientMessage`s, beginning with a `hello` that has your token, and are sent

        `ServerMessage`s. Unless it closes with the code 4401, connect again.'
      security: []
      parameters: []
      responses:
        '101':
          description: Switching Protocols
        '403':
          $ref: '#/components/responses/Problem403'
        '426':
          $ref: '#/components/responses/Problem426'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/player-tokens:
    post:
      operationId: issue_player_token
      tags:
      - players
      summary: Issue a player token
      description: 'It acts as the player''s seat in each of their games, and can create and join others.


        An `Idempotency-Key` is remembered for a day.


        Callers: operator.'
      security:
      - bearer: []
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayerTokenRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IssuedPlayerToken'
          headers:
            Idempotent-Replayed:
              description: '`true` if this was a repeat.'
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/me:
    get:
      operationId: get_me
      tags:
      - players
      summary: Get who I am
      description: 'Whose token this is. It answers 401 once the token has expired or been revoked.


        Callers: player.'
      security:
      - bearer: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Me'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/me/games:
    get:
      operationId: list_my_games
      tags:
      - players
      summary: List my games
      description: 'The latest change first. A game that changes while you page moves to the front.


        Callers: player.'
      security:
      - bearer: []
      parameters:
      - in: query
        name: status
        description: Only games in this state.
        schema:
          type: string
          enum:
          - waiting
          - playing
          - finished
        required: false
      - in: query
        name: my_turn
        description: If true, only games in which the next move is yours.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: limit
        description: The most games to return.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^[0-9a-f]{11}[0-9a-f]{2}[a-z2-7]{22}$
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MyGames'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/keys:
    get:
      operationId: get_keys
      tags:
      - proof
      summary: Get the public keys
      description: Every key that this deployment has signed with, for `cardledger verify --keys`.
      security: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KeySet'
        '403':
          $ref: '#/components/responses/Problem403'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{id}/receipt:
    get:
      operationId: get_receipt
      tags:
      - proof
      summary: Get a receipt
      description: 'For the newest entry. A game that was imported, or that 0.1.0 finished, has none.


        Callers: operator, seat, spectator, player.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: 0ak3vq7mzx2b5nw4hj6tdcyf
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Receipt'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/replays:
    post:
      operationId: replay_record
      tags:
      - proof
      summary: Replay a record
      description: 'The positions of a record from any server, a page at a time. It stores nothing.


        The body may have 2 MiB, and one of over 64 KiB needs a `Content-Length`.


        Callers: operator, player, guest.'
      security:
      - bearer: []
      - {}
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReplayRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replay'
          headers:
            Idempotent-Replayed:
              description: '`true` if this was a repeat.'
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/games/{id}/abort:
    post:
      operationId: abort_game
      tags:
      - operator
      summary: Abort a game
      description: 'Finish the game with reason `aborted` and no winner. A host may, until the deal.


        Callers: operator, seat, player.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: id
        required: true
        schema:
          type: string
        example: 0ak3vq7mzx2b5nw4hj6tdcyf
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AbortRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/View'
          headers:
            Idempotent-Replayed:
              description: '`true` if this was a repeat.'
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/players/{player_id}:
    delete:
      operationId: erase_player
      tags:
      - operator
      summary: Erase a player
      description: 'Erase a player''s name and id from all of their games, whose records still verify.


        Callers: operator.'
      security:
      - bearer: []
      parameters:
      - in: path
        name: player_id
        required: true
        schema:
          type: string
      responses:
        '204':
          description: No Content
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/stats:
    get:
      operationId: get_stats
      tags:
      - statistics
      summary: Get a player's statistics
      description: 'Totals and ratings over the archived games. A game is archived a moment after it ends.


        Callers: operator, player.'
      security:
      - bearer: []
      parameters:
      - in: query
        name: player_id
        description: Whose statistics. A player may leave it out.
        schema:
          type: string
          minLength: 1
          maxLength: 128
          example: example-ada
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerStats'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/luck:
    get:
      operationId: get_luck
      tags:
      - statistics
      summary: Get a player's luck
      description: 'Their cards in the archived games, against what the cards left in the deck made likely.


        Callers: operator, player.'
      security:
      - bearer: []
      parameters:
      - in: query
        name: player_id
        description: Whose statistics. A player may leave it out.
        schema:
          type: string
          minLength: 1
          maxLength: 128
          example: example-ada
        required: false
      - in: query
        name: game
        description: Only this kind of game.
        schema:
          type:
          - string
          - 'null'
          enum:
          - go_fish
          - hand_and_foot
          - null
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LuckReport'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/leaderboard:
    get:
      operationId: get_leaderboard
      tags:
      - statistics
      summary: Get a leaderboard
      description: 'Everyone with a rated game in a pool. One whose rating changes may move between pages.


        Callers: operator, player.'
      security:
      - bearer: []
      parameters:
      - in: query
        name: game
        description: Which game's ratings.
        schema:
          type: string
          enum:
          - go_fish
          - hand_and_foot
        required: true
      - in: query
        name: pool
        description: Which pool's ratings.
        schema:
          type: string
          default: default
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: limit
        description: The most players to return.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: cursor
        description: The `next_cursor` of the page before.
        schema:
          type: string
          pattern: ^-?[0-9]{1,9}_[0-9]{1,18}$
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Leaderboard'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /healthz:
    get:
      operationId: check_health
      tags:
      - system
      summary: Check liveness
      description: The process is running. It says nothing of Redis.
      security: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '403':
          $ref: '#/components/responses/Problem403'
  /readyz:
    get:
      operationId: check_readiness
      tags:
      - system
      summary: Check readiness
      description: Every Redis primary answers and takes writes, and the process is not shutting down.
      security: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '403':
          $ref: '#/components/responses/Problem403'
        '503':
          $ref: '#/components/responses/Problem503'
  /metrics:
    get:
      operationId: get_metrics
      tags:
      - system
      summary: Get metrics
      description: 'In Prometheus''s text format.


        Callers: operator.'
      security:
      - bearer: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            text/plain:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '429':
          $ref: '#/components/responses/Problem429'
        '501':
          $ref: '#/components/responses/Problem501'
        '503':
          $ref: '#/components/responses/Problem503'
  /openapi.yaml:
    get:
      operationId: get_spec
      tags:
      - system
      summary: Get this spec
      description: The OpenAPI 3.1 description of this server.
      security: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            text/yaml:
              schema:
                description: An OpenAPI document.
                required:
                - openapi
                - info
                - paths
        '403':
          $ref: '#/components/responses/Problem403'
webhooks:
  notice:
    post:
      operationId: receive_webhook
      summary: Something happened in a game
      description: Delivered at least once, in no order. A retry keeps its `webhook-id`.
      parameters:
      - in: header
        name: webhook-id
        required: true
        schema:
          type: string
      - in: header
        name: webhook-timestamp
        required: true
        schema:
          type: string
      - in: header
        name: webhook-signature
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Webhook'
      responses:
        2XX:
          description: Received. Any other answer is retried for a day.
components:
  schemas:
    Card:
      type: string
      enum:
      - AC
      - AD
      - AH
      - AS
      - 2C
      - 2D
      - 2H
      - 2S
      - 3C
      - 3D
      - 3H
      - 3S
      - 4C
      - 4D
      - 4H
      - 4S
      - 5C
      - 5D
      - 5H
      - 5S
      - 6C
      - 6D
      - 6H
      - 6S
      - 7C
      - 7D
      - 7H
      - 7S
      - 8C
      - 8D
      - 8H
      - 8S
      - 9C
      - 9D
      - 9H
      - 9S
      - 10C
      - 10D
      - 10H
      - 10S
      - JC
      - JD
      - JH
      - JS
      - QC
      - QD
      - QH
      - QS
      - KC
      - KD
      - KH
      - KS
      - JOKER
      description: Rank and then suit, or `JOKER`. Copies from different packs are identical.
      examples:
      - 10H
    GoFishOptions:
      type: object
      description: House rules for Go Fish. `GET /v1/rules` gives the defaults.
      properties:
        hand_size:
          type: integer
          minimum: 1
          maximum: 8
          description: Cards dealt to each player.
        lucky_draw:
          type: boolean
          description: Drawing the rank that you asked for shows the card and keeps your turn.
        book_size:
          type: integer
          enum:
          - 4
          - 2
          description: 'Cards in a book: 4, or 2 for the pairs game.'
        refill:
          type: string
          enum:
          - at_once
          - on_turn
          description: 'When an empty hand draws a card: at once, or when its turn comes.'
        next_turn:
          type: string
          enum:
          - next
          - asked
          description: 'Who plays after a miss: the next seat, or the seat that was asked.'
        must_hold:
          type: boolean
          description: You must hold a rank to ask for it. Otherwise any rank that is still in play will
            do.
        starter:
          type: string
          enum:
          - seat_0
          - drawn
          description: The first seat, or one that is drawn by the shuffle.
      additionalProperties: false
      examples:
      - hand_size: 5
    HandAndFootOptions:
      type: object
      description: House rules for Hand and Foot. `GET /v1/rules` gives the defaults.
      properties:
        packs:
          type: integer
          minimum: 2
          maximum: 8
          description: Packs of 52 cards and 2 jokers. At least 30 cards must be left after the deal.
        hand_size:
          type: integer
          minimum: 5
          maximum: 15
          description: Cards dealt to each hand.
        foot_size:
          type: integer
          minimum: 5
          maximum: 15
          description: Cards dealt to each foot.
        minimums:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 300
          minItems: 1
          maxItems: 8
          description: The points needed to open, one figure for each round.
        teams:
          type: boolean
          description: Partners sit opposite, and share their melds and score. Needs 4, 6 or 8 players.
        wild_limit:
          type: string
          enum:
          - minority
          - half
          - equal
          description: 'Wilds in a meld: fewer than its naturals, at most half as many, or at most as
            many.'
        closed_books:
          type: boolean
          description: A meld stops at 7 cards, and another of its rank may then start.
        train_pickup:
          type: string
          enum:
          - any_card
          - top_card
          description: Take the train from any card that you hold a pair of, or only by melding its top
            card.
        train_limit:
          type: integer
          minimum: 0
          maximum: 20
          description: Cards taken by a top-card pickup, or 0 for the whole train.
        natural_books:
          type: integer
          minimum: 0
          maximum: 5
          description: Books without wilds that a side needs to go out.
        unnatural_books:
          type: integer
          minimum: 0
          maximum: 5
          description: Books with some wilds that a side needs to go out.
        wild_books:
          type: integer
          minimum: 0
          maximum: 5
          description: Books of wilds alone that a side needs to go out. Two or more need closed books.
        final_discard:
          type: string
          enum:
          - optional
          - required
          description: Whether the last card must be discarded to go out.
        natural_bonus:
          type: integer
          minimum: 0
          maximum: 5000
          description: Points for a natural book.
        unnatural_bonus:
          type: integer
          minimum: 0
          maximum: 5000
          description: Points for an unnatural book.
        wild_bonus:
          type: integer
          minimum: 0
          maximum: 5000
          description: Points for a wild book.
        going_out_bonus:
          type: integer
          minimum: 0
          maximum: 5000
          description: Points for going out.
        red_three_bonus:
          type: integer
          minimum: 0
          maximum: 5000
          description: Points for a red three. Above 0, red threes are laid out and replaced at once.
        card_points:
          type: object
          properties:
            JOKER:
              type: integer
              minimum: 0
              maximum: 1000
            '2':
              type: integer
              minimum: 0
              maximum: 1000
            A:
              type: integer
              minimum: 0
              maximum: 1000
            K:
              type: integer
              minimum: 0
              maximum: 1000
            Q:
              type: integer
              minimum: 0
              maximum: 1000
            J:
              type: integer
              minimum: 0
              maximum: 1000
            '10':
              type: integer
              minimum: 0
              maximum: 1000
            '9':
              type: integer
              minimum: 0
              maximum: 1000
            '8':
              type: integer
              minimum: 0
              maximum: 1000
            '7':
              type: integer
              minimum: 0
              maximum: 1000
            '6':
              type: integer
              minimum: 0
              maximum: 1000
            '5':
              type: integer
              minimum: 0
              maximum: 1000
            '4':
              type: integer
              minimum: 0
              maximum: 1000
            BLACK_3:
              type: integer
              minimum: 0
              maximum: 1000
            RED_3:
              type: integer
              minimum: 0
              maximum: 1000
          additionalProperties: false
          description: What each card scores when melded, and costs when left in a hand or foot.
        starter:
          type: string
          enum:
          - seat_0
          - drawn
          description: The first seat, or one that is drawn by the shuffle.
        up_card:
          type: boolean
          description: The top card of the stock starts the train, unless it is a wild or a red three.
        keep_card:
          type: boolean
          description: In the foot, a last card may be discarded only to go out.
        wilds_on_books:
          type: string
          enum:
          - any
          - unnatural
          - none
          description: The finished books that a wild may be added to. A wild book always takes more.
        most_wilds:
          type: integer
          minimum: 0
          maximum: 10
          description: The most wilds in a meld of naturals, or 0 for no cap.
        pickup_needs:
          type: string
          enum:
          - pair
          - one
          - pair_or_meld
          - never
          description: A pair of its rank, just one, a pair or an unfinished meld, or nothing ever.
        claim_wilds:
          type: boolean
          description: A wild on top of the train can be claimed by melding it with two of its own rank.
        book_bonuses:
          type: object
          properties:
            '4':
              type: integer
              minimum: 0
              maximum: 5000
            '5':
              type: integer
              minimum: 0
              maximum: 5000
            '6':
              type: integer
              minimum: 0
              maximum: 5000
            '7':
              type: integer
              minimum: 0
              maximum: 5000
            '8':
              type: integer
              minimum: 0
              maximum: 5000
            '9':
              type: integer
              minimum: 0
              maximum: 5000
            '10':
              type: integer
              minimum: 0
              maximum: 5000
            J:
              type: integer
              minimum: 0
              maximum: 5000
            Q:
              type: integer
              minimum: 0
              maximum: 5000
            K:
              type: integer
              minimum: 0
              maximum: 5000
            A:
              type: integer
              minimum: 0
              maximum: 5000
          additionalProperties: false
          description: Points for a natural book of these ranks, in place of the usual bonus.
        target_score:
          type: integer
          minimum: 0
          maximum: 100000
          description: Rounds go on until a side has this score. With 0, there is one round for each minimum.
        minimum_scores:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 100000
          minItems: 0
          maxItems: 7
          description: Rising scores at which a side needs the next minimum. With none, they go by round.
        team_size:
          type: integer
          enum:
          - 0
          - 2
          - 3
          - 4
          description: 2 makes pairs. With 0, each team is half of the players.
        ask_partner:
          type: boolean
          description: Going out needs a yes from the next partner, in the same turn.
      additionalProperties: false
      examples:
      - packs: 5
    HumanSeat:
      type: object
      properties:
        kind:
          type: string
          const: human
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 64
          description: Shown to everyone at the table.
        player_id:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 128
          description: Your own id for the player, unique within a game. Only the operator may set or
            see it.
      required:
      - kind
      additionalProperties: false
      description: A seat for a person, whose token comes with the new game.
      examples:
      - kind: human
        name: Ada
        player_id: example-ada
    BotSeat:
      type: object
      properties:
        kind:
          type: string
          const: bot
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 64
          description: Shown to everyone at the table.
        level:
          type: string
          enum:
          - easy
          - normal
          - hard
          description: 'The bot''s strength. Default: `"normal"`.'
      required:
      - kind
      additionalProperties: false
      description: A seat for a computer opponent.
      examples:
      - kind: bot
        level: hard
    OpenSeat:
      type: object
      properties:
        kind:
          type: string
          const: open
        player_id:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 128
          description: Your own id for the player, unique within a game. Only the operator may set or
            see it.
      required:
      - kind
      additionalProperties: false
      description: A seat that anyone with the invite code may take, unless a `player_id` reserves it.
      examples:
      - kind: open
    NewSeat:
      description: Who sits in a seat.
      oneOf:
      - $ref: '#/components/schemas/HumanSeat'
      - $ref: '#/components/schemas/BotSeat'
      - $ref: '#/components/schemas/OpenSeat'
      discriminator:
        propertyName: kind
        mapping:
          human: '#/components/schemas/HumanSeat'
          bot: '#/components/schemas/BotSeat'
          open: '#/components/schemas/OpenSeat'
    NewGoFishGame:
      type: object
      properties:
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: Time for a person's turn, after which a bot plays it out.
        bot_delay_ms:
          type: integer
          minimum: 0
          maximum: 60000
          description: 'The pause before each bot move. Default: `0`.'
        hints:
          type: boolean
          description: 'Whether players may ask for hints. Default: `true`.'
        metadata:
          type:
          - object
          - 'null'
          description: Anything of yours, up to 4 KiB. Only the operator may set or see it.
          additionalProperties: true
        stacked_decks:
          type: array
          minItems: 0
          maxItems: 8
          description: 'For tests and tutorials: the cards to put on top of each round''s deck.'
          items:
            type: array
            minItems: 0
            maxItems: 432
            items:
              $ref: '#/components/schemas/Card'
        rated:
          type: boolean
          description: 'Whether it counts for ratings. Every person then needs a `player_id`, hints are
            off, and there are no bots or stacked decks. Default: `false`.'
        pool:
          type: string
          minLength: 1
          maxLength: 64
          description: 'The ratings that it counts for. Default: `"default"`.'
        host_seat:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483647
          description: The one seat that may start, remove others or abort. The game is aborted if it
            leaves.
        join_policy:
          type: string
          enum:
          - invite
          - players
          description: '`players` lets no guest in. Default: `"invite"`.'
        fill_with_bots_after:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: Seconds until the open seats get bots, once a person is seated.
        on_timeout:
          type: string
          enum:
          - resign
          - stand_in
          description: 'Whether the third timeout in a row resigns a seat, or a bot stands in for ever.
            Default: `"resign"`.'
        game:
          type: string
          const: go_fish
        seats:
          type: array
          minItems: 2
          maxItems: 6
          items:
            $ref: '#/components/schemas/NewSeat'
        preset:
          type: string
          enum:
          - family
          - traditional
          description: 'Where options that you don''t set come from. Default: `"family"`.'
        options:
          $ref: '#/components/schemas/GoFishOptions'
      required:
      - game
      - seats
      additionalProperties: false
      description: A new game of Go Fish.
      examples:
      - game: go_fish
        seats:
        - kind: human
          name: Ada
          player_id: example-ada
        - kind: open
        - kind: open
    NewHandAndFootGame:
      type: object
      properties:
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: Time for a person's turn, after which a bot plays it out.
        bot_delay_ms:
          type: integer
          minimum: 0
          maximum: 60000
          description: 'The pause before each bot move. Default: `0`.'
        hints:
          type: boolean
          description: 'Whether players may ask for hints. Default: `true`.'
        metadata:
          type:
          - object
          - 'null'
          description: Anything of yours, up to 4 KiB. Only the operator may set or see it.
          additionalProperties: true
        stacked_decks:
          type: array
          minItems: 0
          maxItems: 8
          description: 'For tests and tutorials: the cards to put on top of each round''s deck.'
          items:
            type: array
            minItems: 0
            maxItems: 432
            items:
              $ref: '#/components/schemas/Card'
        rated:
          type: boolean
          description: 'Whether it counts for ratings. Every person then needs a `player_id`, hints are
            off, and there are no bots or stacked decks. Default: `false`.'
        pool:
          type: string
          minLength: 1
          maxLength: 64
          description: 'The ratings that it counts for. Default: `"default"`.'
        host_seat:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483647
          description: The one seat that may start, remove others or abort. The game is aborted if it
            leaves.
        join_policy:
          type: string
          enum:
          - invite
          - players
          description: '`players` lets no guest in. Default: `"invite"`.'
        fill_with_bots_after:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: Seconds until the open seats get bots, once a person is seated.
        on_timeout:
          type: string
          enum:
          - resign
          - stand_in
          description: 'Whether the third timeout in a row resigns a seat, or a bot stands in for ever.
            Default: `"resign"`.'
        game:
          type: string
          const: hand_and_foot
        seats:
          type: array
          minItems: 2
          maxItems: 8
          items:
            $ref: '#/components/schemas/NewSeat'
        preset:
          type: string
          enum:
          - family
          - traditional
          - classic
          description: 'Where options that you don''t set come from. Default: `"family"`.'
        options:
          $ref: '#/components/schemas/HandAndFootOptions'
      required:
      - game
      - seats
      additionalProperties: false
      description: A new game of Hand and Foot.
      examples:
      - game: hand_and_foot
        seats:
        - kind: human
          name: Ada
          player_id: example-ada
        - kind: open
        - kind: open
    NewGame:
      description: A game to create.
      oneOf:
      - $ref: '#/components/schemas/NewGoFishGame'
      - $ref: '#/components/schemas/NewHandAndFootGame'
      discriminator:
        propertyName: game
        mapping:
          go_fish: '#/components/schemas/NewGoFishGame'
          hand_and_foot: '#/components/schemas/NewHandAndFootGame'
    AskMove:
      type: object
      properties:
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the move unless the game is at this version, or only time was returned since.
        type:
          type: string
          const: ask
        rank:
          type: string
          enum:
          - A
          - '2'
          - '3'
          - '4'
          - '5'
          - '6'
          - '7'
          - '8'
          - '9'
          - '10'
          - J
          - Q
          - K
        target:
          type: integer
          minimum: -2147483647
          maximum: 2147483647
          description: The seat to ask. Optional when only one has cards.
      required:
      - rank
      - type
      additionalProperties: false
      description: 'Go Fish: ask another player for a rank. Under `must_hold`, it is one that you hold.'
      examples:
      - type: ask
        rank: '7'
        target: 1
    DrawMove:
      type: object
      properties:
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the move unless the game is at this version, or only time was returned since.
        type:
          type: string
          const: draw
      required:
      - type
      additionalProperties: false
      description: 'Hand and Foot: start your turn with two cards from the stock.'
      examples:
      - type: draw
    MeldItem:
      type: object
      properties:
        rank:
          type: string
          enum:
          - A
          - '2'
          - '3'
          - '4'
          - '5'
          - '6'
          - '7'
          - '8'
          - '9'
          - '10'
          - J
          - Q
          - K
          - WILD
          description: '`WILD` is a meld of wilds alone.'
        cards:
          type: array
          minItems: 1
          maxItems: 432
          items:
            $ref: '#/components/schemas/Card'
      required:
      - cards
      - rank
      additionalProperties: false
      description: Cards that start your side's meld of a rank, or join it.
      examples:
      - rank: K
        cards:
        - KH
        - KS
        - JOKER
    TakeTrainMove:
      type: object
      properties:
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the move unless the game is at this version, or only time was returned since.
        type:
          type: string
          const: take_train
        count:
          type: integer
          minimum: -2147483647
          maximum: 2147483647
          description: How many to take. Optional under `top_card`.
        melds:
          type: array
          minItems: 0
          maxItems: 432
          items:
            $ref: '#/components/schemas/MeldItem'
      required:
      - type
      additionalProperties: false
      description: 'Hand and Foot: start your turn with the newest cards of the train, laying any melds.'
      examples:
      - type: take_train
        count: 3
        melds:
        - rank: K
          cards:
          - KH
          - KS
          - JOKER
    MeldMove:
      type: object
      properties:
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the move unless the game is at this version, or only time was returned since.
        type:
          type: string
          const: meld
        melds:
          type: array
          minItems: 1
          maxItems: 432
          items:
            $ref: '#/components/schemas/MeldItem'
      required:
      - melds
      - type
      additionalProperties: false
      description: 'Hand and Foot: lay new melds and add to old ones. An opening must be one move.'
      examples:
      - type: meld
        melds:
        - rank: K
          cards:
          - KH
          - KS
          - JOKER
    DiscardMove:
      type: object
      properties:
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the move unless the game is at this version, or only time was returned since.
        type:
          type: string
          const: discard
        card:
          $ref: '#/components/schemas/Card'
      required:
      - card
      - type
      additionalProperties: false
      description: 'Hand and Foot: put a card on the train and end your turn.'
      examples:
      - type: discard
        card: 4C
    AskToGoOutMove:
      type: object
      properties:
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the move unless the game is at this version, or only time was returned since.
        type:
          type: string
          const: ask_to_go_out
      required:
      - type
      additionalProperties: false
      description: 'Hand and Foot: under `ask_partner`, pass the turn to your next partner for an answer.'
      examples:
      - type: ask_to_go_out
    AnswerMove:
      type: object
      properties:
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the move unless the game is at this version, or only time was returned since.
        type:
          type: string
          const: answer
        'yes':
          type: boolean
      required:
      - type
      - 'yes'
      additionalProperties: false
      description: 'Hand and Foot: say whether your partner may go out in this turn.'
      examples:
      - type: answer
        'yes': true
    UndoMove:
      type: object
      properties:
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the move unless the game is at this version, or only time was returned since.
        type:
          type: string
          const: undo
        scope:
          type: string
          enum:
          - turn
          - move
          description: '`turn` (the default) for all of them, `move` for the latest.'
      required:
      - type
      additionalProperties: false
      description: Take back this turn's moves, as far back as one that showed you an unseen card.
      examples:
      - type: undo
        scope: move
    ResignMove:
      type: object
      properties:
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the move unless the game is at this version, or only time was returned since.
        type:
          type: string
          const: resign
      required:
      - type
      additionalProperties: false
      description: Give up, on turn or not. If two sides are left, a bot takes over your seat.
      examples:
      - type: resign
    Move:
      description: A move of any game. Each item of `legal_moves` can be posted as it is.
      oneOf:
      - $ref: '#/components/schemas/AskMove'
      - $ref: '#/components/schemas/DrawMove'
      - $ref: '#/components/schemas/TakeTrainMove'
      - $ref: '#/components/schemas/MeldMove'
      - $ref: '#/components/schemas/DiscardMove'
      - $ref: '#/components/schemas/AskToGoOutMove'
      - $ref: '#/components/schemas/AnswerMove'
      - $ref: '#/components/schemas/UndoMove'
      - $ref: '#/components/schemas/ResignMove'
      discriminator:
        propertyName: type
        mapping:
          ask: '#/components/schemas/AskMove'
          draw: '#/components/schemas/DrawMove'
          take_train: '#/components/schemas/TakeTrainMove'
          meld: '#/components/schemas/MeldMove'
          discard: '#/components/schemas/DiscardMove'
          ask_to_go_out: '#/components/schemas/AskToGoOutMove'
          answer: '#/components/schemas/AnswerMove'
          undo: '#/components/schemas/UndoMove'
          resign: '#/components/schemas/ResignMove'
    GoFishPlayer:
      type: object
      properties:
        cards:
          type: integer
          description: How many cards are in the hand.
        books:
          type: array
          description: The rank of each book.
          items:
            type: string
      required:
      - books
      - cards
      additionalProperties: true
      description: What everyone can see of a Go Fish player.
      examples:
      - cards: 3
        books:
        - '4'
    GoFishTable:
      type: object
      properties:
        game:
          type: string
          const: go_fish
        hand:
          type:
          - array
          - 'null'
          description: Your cards, in order. Null for a spectator.
          items:
            $ref: '#/components/schemas/Card'
        stock:
          type: integer
          description: How many cards are left to draw.
        players:
          type: array
          description: By seat.
          items:
            $ref: '#/components/schemas/GoFishPlayer'
      required:
      - game
      - hand
      - players
      - stock
      additionalProperties: true
      description: A Go Fish position.
      examples:
      - game: go_fish
        hand:
        - 7H
        - 7S
        - KD
        stock: 36
        players:
        - cards: 3
          books:
          - '4'
        - cards: 9
          books: []
    HandAndFootPlayer:
      type: object
      properties:
        cards:
          type: integer
          description: How many cards they play from.
        foot:
          type: integer
          description: How many cards wait in their foot.
        in_foot:
          type: boolean
      required:
      - cards
      - foot
      - in_foot
      additionalProperties: true
      description: What everyone can see of a Hand and Foot player.
      examples:
      - cards: 2
        foot: 11
        in_foot: false
    Meld:
      type: object
      properties:
        rank:
          type: string
        cards:
          type: array
          items:
            $ref: '#/components/schemas/Card'
        book:
          type:
          - string
          - 'null'
          description: '`natural`, `unnatural` or `wild`, once it has 7 cards.'
      required:
      - book
      - cards
      - rank
      additionalProperties: true
      description: A meld on the table.
      examples:
      - rank: K
        cards:
        - KH
        - KS
        - JOKER
        book: null
    Side:
      type: object
      properties:
        seats:
          type: array
          items:
            type: integer
        melds:
          type: array
          description: In the order that they were started.
          items:
            $ref: '#/components/schemas/Meld'
        minimum:
          type: integer
          description: The points that it needs to open in this round.
        opened:
          type: boolean
        melded_points:
          type: integer
        red_threes:
          type: integer
          description: How many it has laid out.
        score:
          type: integer
          description: The total of the finished rounds.
      required:
      - melded_points
      - melds
      - minimum
      - opened
      - red_threes
      - score
      - seats
      additionalProperties: true
      description: A team, or a seat that plays alone.
      examples:
      - seats:
        - 0
        melds:
        - rank: K
          cards:
          - KH
          - KS
          - JOKER
          book: null
        minimum: 50
        opened: true
        melded_points: 70
        red_threes: 0
        score: 0
    SideSheet:
      type: object
      properties:
        seats:
          type: array
          items:
            type: integer
        melds:
          type: array
          description: Its melds when the round ended.
          items:
            $ref: '#/components/schemas/Meld'
        cards_left:
          type: array
          description: What was left in its hands and feet.
          items:
            $ref: '#/components/schemas/Card'
        melded_points:
          type: integer
        book_bonus:
          type: integer
        red_three_bonus:
          type: integer
        going_out_bonus:
          type: integer
        penalty:
          type: integer
          description: The points of `cards_left`, which are subtracted.
        total:
          type: integer
          description: For this round.
        score:
          type: integer
          description: For all rounds so far.
      required:
      - book_bonus
      - cards_left
      - going_out_bonus
      - melded_points
      - melds
      - penalty
      - red_three_bonus
      - score
      - seats
      - total
      additionalProperties: true
      description: One side's part of a score sheet.
      examples:
      - seats:
        - 0
        melds:
        - rank: K
          cards:
          - KH
          - KS
          - JOKER
          book: null
        cards_left:
        - 10C
        melded_points: 70
        book_bonus: 0
        red_three_bonus: 0
        going_out_bonus: 0
        penalty: 10
        total: 60
        score: 60
    ScoreSheet:
      type: object
      properties:
        round:
          type: integer
        reason:
          type: string
          description: 'Why the round ended. An open set, so far: `went_out`, `stock_empty`, `stalemate`.'
          x-known-values:
          - went_out
          - stock_empty
          - stalemate
        went_out:
          type:
          - integer
          - 'null'
          description: The seat that went out.
        sides:
          type: array
          description: By side.
          items:
            $ref: '#/components/schemas/SideSheet'
      required:
      - reason
      - round
      - sides
      - went_out
      additionalProperties: true
      description: The itemised score of a round.
      examples:
      - round: 1
        reason: stock_empty
        went_out: null
        sides:
        - seats:
          - 0
          melds:
          - rank: K
            cards:
            - KH
            - KS
            - JOKER
            book: null
          cards_left:
          - 10C
          melded_points: 70
          book_bonus: 0
          red_three_bonus: 0
          going_out_bonus: 0
          penalty: 10
          total: 60
          score: 60
    HandAndFootTable:
      type: object
      properties:
        game:
          type: string
          const: hand_and_foot
        round:
          type: integer
        minimum:
          type: integer
          description: The points that your side needs to open in this round. For a spectator, the least.
        phase:
          type: string
          description: 'How far the turn has come. An open set, so far: `draw`, `play`, `must_undo`, `answer`.'
          x-known-values:
          - draw
          - play
          - must_undo
          - answer
        permission:
          type: string
          description: 'Under `ask_partner`, what has come of this turn''s question. An open set, so far:
            `unasked`, `asked`, `given`, `refused`.'
          x-known-values:
          - unasked
          - asked
          - given
          - refused
        hand:
          type:
          - array
          - 'null'
          description: The cards that you play from, in order. Null for a spectator.
          items:
            $ref: '#/components/schemas/Card'
        stock:
          type: integer
          description: How many cards are left to draw.
        train:
          type: array
          description: The discard pile, oldest first.
          items:
            $ref: '#/components/schemas/Card'
        players:
          type: array
          description: By seat.
          items:
            $ref: '#/components/schemas/HandAndFootPlayer'
        sides:
          type: array
          description: By side.
          items:
            $ref: '#/components/schemas/Side'
        rounds:
          type: array
          description: One for each finished round.
          items:
            $ref: '#/components/schemas/ScoreSheet'
      required:
      - game
      - hand
      - minimum
      - permission
      - phase
      - players
      - round
      - rounds
      - sides
      - stock
      - train
      additionalProperties: true
      description: A Hand and Foot position.
      examples:
      - game: hand_and_foot
        round: 1
        minimum: 50
        phase: play
        permission: unasked
        hand:
        - 4C
        - KH
        stock: 212
        train:
        - 9C
        - 4D
        players:
        - cards: 2
          foot: 11
          in_foot: false
        sides:
        - seats:
          - 0
          melds:
          - rank: K
            cards:
            - KH
            - KS
            - JOKER
            book: null
          minimum: 50
          opened: true
          melded_points: 70
          red_threes: 0
          score: 0
        rounds: []
    Table:
      description: The position, as the caller may see it.
      oneOf:
      - $ref: '#/components/schemas/GoFishTable'
      - $ref: '#/components/schemas/HandAndFootTable'
      discriminator:
        propertyName: game
        mapping:
          go_fish: '#/components/schemas/GoFishTable'
          hand_and_foot: '#/components/schemas/HandAndFootTable'
    SeatSetup:
      type: object
      properties:
        kind:
          type: string
          enum:
          - human
          - bot
          - open
        level:
          type: string
          description: 'A bot''s strength. An open set, so far: `easy`, `normal`, `hard`.'
          x-known-values:
          - easy
          - normal
          - hard
      required:
      - kind
      additionalProperties: true
      description: A seat as the game was created.
      examples:
      - kind: bot
        level: hard
    GameCreatedEvent:
      type: object
      properties:
        type:
          type: string
          const: game_created
        on_timeout:
          type: string
          enum:
          - stand_in
          description: Present if timeouts never resign a seat. Seen by everyone.
        id:
          type: string
          description: Seen by everyone.
        game:
          type: string
          description: Seen by everyone.
        rules_version:
          type: integer
          description: Seen by everyone.
        options:
          type: object
          description: Every option's value. Seen by everyone.
          additionalProperties: true
        seats:
          type: array
          items:
            $ref: '#/components/schemas/SeatSetup'
          description: Seen by everyone.
        turn_seconds:
          type:
          - integer
          - 'null'
          description: Seen by everyone.
        stacked_decks:
          type: array
          description: One list a round. Seen by nobody, except in the record.
          items:
            type: array
            items:
              $ref: '#/components/schemas/Card'
        commitment:
          type: string
          description: The SHA-256 of the seed, in hex. Seen by everyone.
      required:
      - commitment
      - game
      - id
      - options
      - rules_version
      - seats
      - turn_seconds
      - type
      additionalProperties: true
      description: The first event of every game, with all that a verifier needs.
      examples:
      - type: game_created
        on_timeout: stand_in
        id: 0ak3vq7mzx2b5nw4hj6tdcyf
        game: go_fish
        rules_version: 2
        options:
          hand_size: 5
        seats:
        - kind: human
        - kind: bot
          level: hard
        turn_seconds: null
        commitment: 66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925
    SeatJoinedEvent:
      type: object
      properties:
        type:
          type: string
          const: seat_joined
        seat:
          type: integer
          description: Seen by everyone.
        entropy:
          type: string
          description: Their contribution to the shuffle. Seen by everyone.
      required:
      - entropy
      - seat
      - type
      additionalProperties: true
      description: A person takes an open seat.
      examples:
      - type: seat_joined
        seat: 1
        entropy: f3b1c2
    SeatLeftEvent:
      type: object
      properties:
        type:
          type: string
          const: seat_left
        seat:
          type: integer
          description: Seen by everyone.
        removed:
          type: boolean
          description: Whether the host or the operator did it. Seen by everyone.
      required:
      - removed
      - seat
      - type
      additionalProperties: true
      description: A seat is open again before the deal, and its entropy no longer counts.
      examples:
      - type: seat_left
        seat: 1
        removed: false
    BotSeatedEvent:
      type: object
      properties:
        type:
          type: string
          const: bot_seated
        seat:
          type: integer
          description: Seen by everyone.
        level:
          type: string
          description: Seen by everyone.
      required:
      - level
      - seat
      - type
      additionalProperties: true
      description: A bot is put in an open seat.
      examples:
      - type: bot_seated
        seat: 1
        level: normal
    TokenIssuedEvent:
      type: object
      properties:
        type:
          type: string
          const: token_issued
        seat:
          type: integer
          description: Seen by everyone.
        revoked:
          type: boolean
          description: Whether the seat's earlier tokens were ended. Seen by everyone.
      required:
      - revoked
      - seat
      - type
      additionalProperties: true
      description: The operator made one more token for a seat.
      examples:
      - type: token_issued
        seat: 0
        revoked: false
    DealtEvent:
      type: object
      properties:
        type:
          type: string
          const: dealt
        round:
          type: integer
          description: Seen by everyone.
        deck:
          type: array
          description: Top card first. Seen by nobody, except in the record.
          items:
            $ref: '#/components/schemas/Card'
      required:
      - round
      - type
      additionalProperties: true
      description: A round begins with a new deck.
      examples:
      - type: dealt
        round: 1
    StarterDrawnEvent:
      type: object
      properties:
        type:
          type: string
          const: starter_drawn
        seat:
          type: integer
          description: Seen by everyone.
      required:
      - seat
      - type
      additionalProperties: true
      description: The shuffle's key has chosen the seat that starts the game.
      examples:
      - type: starter_drawn
        seat: 1
    TurnStartedEvent:
      type: object
      properties:
        type:
          type: string
          const: turn_started
        seat:
          type: integer
          description: Seen by everyone.
        resumed:
          type: boolean
          description: Present when a turn comes back after another seat's answer. Seen by everyone.
      required:
      - seat
      - type
      additionalProperties: true
      description: A turn begins, and with it any deadline.
      examples:
      - type: turn_started
        seat: 1
    TimedOutEvent:
      type: object
      properties:
        type:
          type: string
          const: timed_out
        seat:
          type: integer
          description: Seen by everyone.
      required:
      - seat
      - type
      additionalProperties: true
      description: A turn ran out, and the `normal` bot plays the rest of it.
      examples:
      - type: timed_out
        seat: 1
    TimeReturnedEvent:
      type: object
      properties:
        type:
          type: string
          const: time_returned
        seat:
          type: integer
          description: Seen by everyone.
        ms:
          type: integer
          description: Seen by everyone.
      required:
      - ms
      - seat
      - type
      additionalProperties: true
      description: An outage took part of a timed turn, and its `deadline` moves on by as much.
      examples:
      - type: time_returned
        seat: 0
        ms: 9000
    ResignedEvent:
      type: object
      properties:
        type:
          type: string
          const: resigned
        seat:
          type: integer
          description: Seen by everyone.
      required:
      - seat
      - type
      additionalProperties: true
      description: A seat gives up.
      examples:
      - type: resigned
        seat: 1
    UndoneEvent:
      type: object
      properties:
        type:
          type: string
          const: undone
        seqs:
          type: array
          items:
            type: integer
          description: Seen by everyone.
      required:
      - seqs
      - type
      additionalProperties: true
      description: Entries were taken out of the log. Drop any of them that you hold.
      examples:
      - type: undone
        seqs:
        - 8
        - 9
    GameFinishedEvent:
      type: object
      properties:
        type:
          type: string
          const: game_finished
        winners:
          type: array
          description: Seats. Ties share the win, and a game that was called off has none. Seen by everyone.
          items:
            type: integer
        scores:
          type: array
          description: One for each seat. Seen by everyone.
          items:
            type: integer
        reason:
          type: string
          description: 'Why it ended. An open set, so far: `completed`, `stalemate`, `resigned`, `aborted`,
            `abandoned`. Seen by everyone.'
          x-known-values:
          - completed
          - stalemate
          - resigned
          - aborted
          - abandoned
      required:
      - reason
      - scores
      - type
      - winners
      additionalProperties: true
      description: The last event of every game.
      examples:
      - type: game_finished
        winners:
        - 0
        scores:
        - 8
        - 5
        reason: completed
    HandDealtEvent:
      type: object
      properties:
        type:
          type: string
          const: hand_dealt
        seat:
          type: integer
          description: Seen by everyone.
        count:
          type: integer
          description: Seen by everyone.
        cards:
          type: array
          items:
            $ref: '#/components/schemas/Card'
          description: Seen by `seat` only.
        foot:
          type: integer
          description: In Hand and Foot, the cards that it then takes as its foot. Seen by everyone.
      required:
      - count
      - seat
      - type
      additionalProperties: true
      description: A seat takes its hand from the top of the deck.
      examples:
      - type: hand_dealt
        seat: 0
        count: 2
        cards:
        - 7H
        - KD
    CardsDrawnEvent:
      type: object
      properties:
        type:
          type: string
          const: cards_drawn
        seat:
          type: integer
          description: Seen by everyone.
        count:
          type: integer
          description: Seen by everyone.
        cards:
          type: array
          items:
            $ref: '#/components/schemas/Card'
          description: Seen by `seat` only.
      required:
      - count
      - seat
      - type
      additionalProperties: true
      description: A seat draws from the stock.
      examples:
      - type: cards_drawn
        seat: 0
        count: 2
        cards:
        - 4C
        - KH
    AskedEvent:
      type: object
      properties:
        type:
          type: string
          const: asked
        seat:
          type: integer
          description: Seen by everyone.
        target:
          type: integer
          description: Seen by everyone.
        rank:
          type: string
          description: Seen by everyone.
      required:
      - rank
      - seat
      - target
      - type
      additionalProperties: true
      description: 'Go Fish: a seat asks another for a rank.'
      examples:
      - type: asked
        seat: 0
        target: 1
        rank: '7'
    CardsGivenEvent:
      type: object
      properties:
        type:
          type: string
          const: cards_given
        seat:
          type: integer
          description: Seen by everyone.
        to:
          type: integer
          description: Seen by everyone.
        rank:
          type: string
          description: Seen by everyone.
        count:
          type: integer
          description: Seen by everyone.
        cards:
          type: array
          items:
            $ref: '#/components/schemas/Card'
          description: Seen by `seat` and `to` only.
      required:
      - count
      - rank
      - seat
      - to
      - type
      additionalProperties: true
      description: 'Go Fish: the seat that was asked hands over its cards of the rank.'
      examples:
      - type: cards_given
        seat: 1
        to: 0
        rank: '7'
        count: 2
        cards:
        - 7C
        - 7D
    MissedEvent:
      type: object
      properties:
        type:
          type: string
          const: missed
        seat:
          type: integer
          description: Seen by everyone.
        target:
          type: integer
          description: Seen by everyone.
        rank:
          type: string
          description: Seen by everyone.
      required:
      - rank
      - seat
      - target
      - type
      additionalProperties: true
      description: 'Go Fish: the target has none, and the seat must go fish.'
      examples:
      - type: missed
        seat: 0
        target: 1
        rank: '7'
    CardShownEvent:
      type: object
      properties:
        type:
          type: string
          const: card_shown
        seat:
          type: integer
          description: Seen by everyone.
        card:
          $ref: '#/components/schemas/Card'
          description: Seen by everyone.
      required:
      - card
      - seat
      - type
      additionalProperties: true
      description: 'Go Fish: a seat drew the rank that it asked for, shows it, and keeps the turn.'
      examples:
      - type: card_shown
        seat: 0
        card: 7C
    BookLaidEvent:
      type: object
      properties:
        type:
          type: string
          const: book_laid
        seat:
          type: integer
          description: Seen by everyone.
        rank:
          type: string
          description: Seen by everyone.
        cards:
          type: array
          items:
            $ref: '#/components/schemas/Card'
          description: Seen by everyone.
      required:
      - cards
      - rank
      - seat
      - type
      additionalProperties: true
      description: 'Go Fish: a seat lays down a book.'
      examples:
      - type: book_laid
        seat: 0
        rank: '7'
        cards:
        - 7C
        - 7D
        - 7H
        - 7S
    CardTurnedUpEvent:
      type: object
      properties:
        type:
          type: string
          const: card_turned_up
        card:
          $ref: '#/components/schemas/Card'
          description: Seen by everyone.
        buried:
          type: boolean
          description: A wild or a red three goes under the stock instead. Seen by everyone.
      required:
      - buried
      - card
      - type
      additionalProperties: true
      description: 'Hand and Foot: the top card of the stock is turned, to start the train.'
      examples:
      - type: card_turned_up
        card: 9H
        buried: false
    TrainTakenEvent:
      type: object
      properties:
        type:
          type: string
          const: train_taken
        seat:
          type: integer
          description: Seen by everyone.
        count:
          type: integer
          description: Seen by everyone.
        cards:
          type: array
          description: Oldest first. Seen by everyone.
          items:
            $ref: '#/components/schemas/Card'
        claimed:
          $ref: '#/components/schemas/Card'
          description: Seen by everyone.
      required:
      - cards
      - claimed
      - count
      - seat
      - type
      additionalProperties: true
      description: 'Hand and Foot: a seat takes the newest cards of the train.'
      examples:
      - type: train_taken
        seat: 0
        count: 2
        cards:
        - 9H
        - 3S
        claimed: 9H
    MeldedEvent:
      type: object
      properties:
        type:
          type: string
          const: melded
        seat:
          type: integer
          description: Seen by everyone.
        side:
          type: integer
          description: Seen by everyone.
        meld:
          type: integer
          description: The meld's place among its side's. Seen by everyone.
        rank:
          type: string
          description: Seen by everyone.
        cards:
          type: array
          items:
            $ref: '#/components/schemas/Card'
          description: Seen by everyone.
      required:
      - cards
      - meld
      - rank
      - seat
      - side
      - type
      additionalProperties: true
      description: 'Hand and Foot: cards start a meld or join one.'
      examples:
      - type: melded
        seat: 0
        side: 0
        meld: 0
        rank: K
        cards:
        - KH
        - KS
        - JOKER
    OpenedEvent:
      type: object
      properties:
        type:
          type: string
          const: opened
        seat:
          type: integer
          description: Seen by everyone.
        side:
          type: integer
          description: Seen by everyone.
        points:
          type: integer
          description: Seen by everyone.
      required:
      - points
      - seat
      - side
      - type
      additionalProperties: true
      description: 'Hand and Foot: a side has laid its first melds of the round.'
      examples:
      - type: opened
        seat: 0
        side: 0
        points: 70
    BookCompletedEvent:
      type: object
      properties:
        type:
          type: string
          const: book_completed
        seat:
          type: integer
          description: Seen by everyone.
        side:
          type: integer
          description: Seen by everyone.
        meld:
          type: integer
          description: The meld's place among its side's. Seen by everyone.
        rank:
          type: string
          description: Seen by everyone.
        book:
          type: string
          description: '`natural`, `unnatural` or `wild`. Seen by everyone.'
      required:
      - book
      - meld
      - rank
      - seat
      - side
      - type
      additionalProperties: true
      description: 'Hand and Foot: a meld has reached 7 cards.'
      examples:
      - type: book_completed
        seat: 0
        side: 0
        meld: 0
        rank: K
        book: natural
    BookSpoiledEvent:
      type: object
      properties:
        type:
          type: string
          const: book_spoiled
        seat:
          type: integer
          description: Seen by everyone.
        side:
          type: integer
          description: Seen by everyone.
        meld:
          type: integer
          description: The meld's place among its side's. Seen by everyone.
        rank:
          type: string
          description: Seen by everyone.
        book:
          type: string
          description: Seen by everyone.
      required:
      - book
      - meld
      - rank
      - seat
      - side
      - type
      additionalProperties: true
      description: 'Hand and Foot: a wild has made a natural book unnatural.'
      examples:
      - type: book_spoiled
        seat: 0
        side: 0
        meld: 0
        rank: K
        book: unnatural
    DiscardedEvent:
      type: object
      properties:
        type:
          type: string
          const: discarded
        seat:
          type: integer
          description: Seen by everyone.
        card:
          $ref: '#/components/schemas/Card'
          description: Seen by everyone.
      required:
      - card
      - seat
      - type
      additionalProperties: true
      description: 'Hand and Foot: a card goes on the train.'
      examples:
      - type: discarded
        seat: 0
        card: 4C
    FootPickedUpEvent:
      type: object
      properties:
        type:
          type: string
          const: foot_picked_up
        seat:
          type: integer
          description: Seen by everyone.
        count:
          type: integer
          description: Seen by everyone.
        cards:
          type: array
          items:
            $ref: '#/components/schemas/Card'
          description: Seen by `seat` only.
      required:
      - count
      - seat
      - type
      additionalProperties: true
      description: 'Hand and Foot: a seat has emptied its hand, and plays from its foot.'
      examples:
      - type: foot_picked_up
        seat: 0
        count: 5
        cards:
        - 4C
        - 9D
        - 9S
        - QH
        - 2C
    RedThreeLaidEvent:
      type: object
      properties:
        type:
          type: string
          const: red_three_laid
        seat:
          type: integer
          description: Seen by everyone.
        side:
          type: integer
          description: Seen by everyone.
        card:
          $ref: '#/components/schemas/Card'
          description: Seen by everyone.
      required:
      - card
      - seat
      - side
      - type
      additionalProperties: true
      description: 'Hand and Foot: a red three is laid out for its bonus.'
      examples:
      - type: red_three_laid
        seat: 0
        side: 0
        card: 3H
    ReplacementsDrawnEvent:
      type: object
      properties:
        type:
          type: string
          const: replacements_drawn
        seat:
          type: integer
          description: Seen by everyone.
        count:
          type: integer
          description: Seen by everyone.
        cards:
          type: array
          items:
            $ref: '#/components/schemas/Card'
          description: Seen by `seat` only.
      required:
      - count
      - seat
      - type
      additionalProperties: true
      description: 'Hand and Foot: a seat draws a card for each red three that it laid out.'
      examples:
      - type: replacements_drawn
        seat: 0
        count: 1
        cards:
        - 8D
    UndoRequiredEvent:
      type: object
      properties:
        type:
          type: string
          const: undo_required
        seat:
          type: integer
          description: Seen by everyone.
      required:
      - seat
      - type
      additionalProperties: true
      description: 'Hand and Foot: a seat has no card to discard and can''t go out. The phase is `must_undo`.'
      examples:
      - type: undo_required
        seat: 0
    PartnerAskedEvent:
      type: object
      properties:
        type:
          type: string
          const: partner_asked
        seat:
          type: integer
          description: Seen by everyone.
        partner:
          type: integer
          description: Seen by everyone.
      required:
      - partner
      - seat
      - type
      additionalProperties: true
      description: 'Hand and Foot: a seat asks whether it may go out. The phase is `answer`.'
      examples:
      - type: partner_asked
        seat: 0
        partner: 2
    PartnerAnsweredEvent:
      type: object
      properties:
        type:
          type: string
          const: partner_answered
        seat:
          type: integer
          description: Seen by everyone.
        'yes':
          type: boolean
          description: Seen by everyone.
      required:
      - seat
      - type
      - 'yes'
      additionalProperties: true
      description: 'Hand and Foot: a seat says whether its partner may go out in this turn.'
      examples:
      - type: partner_answered
        seat: 2
        'yes': true
    WentOutEvent:
      type: object
      properties:
        type:
          type: string
          const: went_out
        seat:
          type: integer
          description: Seen by everyone.
      required:
      - seat
      - type
      additionalProperties: true
      description: 'Hand and Foot: a seat has played its last card and ends the round.'
      examples:
      - type: went_out
        seat: 0
    RoundScoredEvent:
      type: object
      properties:
        type:
          type: string
          const: round_scored
        round:
          type: integer
          description: Seen by everyone.
        reason:
          type: string
          description: 'Why the round ended. An open set, so far: `went_out`, `stock_empty`, `stalemate`.
            Seen by everyone.'
          x-known-values:
          - went_out
          - stock_empty
          - stalemate
        went_out:
          type:
          - integer
          - 'null'
          description: The seat that went out. Seen by everyone.
        sides:
          type: array
          description: By side. Seen by everyone.
          items:
            $ref: '#/components/schemas/SideSheet'
      required:
      - reason
      - round
      - sides
      - type
      - went_out
      additionalProperties: true
      description: 'Hand and Foot: a round is over. Any next round is dealt by the same entry.'
      examples:
      - type: round_scored
        round: 1
        reason: stock_empty
        went_out: null
        sides:
        - seats:
          - 0
          melds:
          - rank: K
            cards:
            - KH
            - KS
            - JOKER
            book: null
          cards_left:
          - 10C
          melded_points: 70
          book_bonus: 0
          red_three_bonus: 0
          going_out_bonus: 0
          penalty: 10
          total: 60
          score: 60
    UnknownEvent:
      type: object
      description: A `type` that a later version adds. Skip it.
      properties:
        type:
          type: string
          not:
            enum:
            - game_created
            - seat_joined
            - seat_left
            - bot_seated
            - token_issued
            - dealt
            - starter_drawn
            - turn_started
            - timed_out
            - time_returned
            - resigned
            - undone
            - game_finished
            - hand_dealt
            - cards_drawn
            - asked
            - cards_given
            - missed
            - card_shown
            - book_laid
            - card_turned_up
            - train_taken
            - melded
            - opened
            - book_completed
            - book_spoiled
            - discarded
            - foot_picked_up
            - red_three_laid
            - replacements_drawn
            - undo_required
            - partner_asked
            - partner_answered
            - went_out
            - round_scored
      required:
      - type
      additionalProperties: true
      examples:
      - type: something_new
    Event:
      description: One thing that happened. Fields that the caller may not know are left out.
      oneOf:
      - $ref: '#/components/schemas/GameCreatedEvent'
      - $ref: '#/components/schemas/SeatJoinedEvent'
      - $ref: '#/components/schemas/SeatLeftEvent'
      - $ref: '#/components/schemas/BotSeatedEvent'
      - $ref: '#/components/schemas/TokenIssuedEvent'
      - $ref: '#/components/schemas/DealtEvent'
      - $ref: '#/components/schemas/StarterDrawnEvent'
      - $ref: '#/components/schemas/TurnStartedEvent'
      - $ref: '#/components/schemas/TimedOutEvent'
      - $ref: '#/components/schemas/TimeReturnedEvent'
      - $ref: '#/components/schemas/ResignedEvent'
      - $ref: '#/components/schemas/UndoneEvent'
      - $ref: '#/components/schemas/GameFinishedEvent'
      - $ref: '#/components/schemas/HandDealtEvent'
      - $ref: '#/components/schemas/CardsDrawnEvent'
      - $ref: '#/components/schemas/AskedEvent'
      - $ref: '#/components/schemas/CardsGivenEvent'
      - $ref: '#/components/schemas/MissedEvent'
      - $ref: '#/components/schemas/CardShownEvent'
      - $ref: '#/components/schemas/BookLaidEvent'
      - $ref: '#/components/schemas/CardTurnedUpEvent'
      - $ref: '#/components/schemas/TrainTakenEvent'
      - $ref: '#/components/schemas/MeldedEvent'
      - $ref: '#/components/schemas/OpenedEvent'
      - $ref: '#/components/schemas/BookCompletedEvent'
      - $ref: '#/components/schemas/BookSpoiledEvent'
      - $ref: '#/components/schemas/DiscardedEvent'
      - $ref: '#/components/schemas/FootPickedUpEvent'
      - $ref: '#/components/schemas/RedThreeLaidEvent'
      - $ref: '#/components/schemas/ReplacementsDrawnEvent'
      - $ref: '#/components/schemas/UndoRequiredEvent'
      - $ref: '#/components/schemas/PartnerAskedEvent'
      - $ref: '#/components/schemas/PartnerAnsweredEvent'
      - $ref: '#/components/schemas/WentOutEvent'
      - $ref: '#/components/schemas/RoundScoredEvent'
      - $ref: '#/components/schemas/UnknownEvent'
    HelloMessage:
      type: object
      properties:
        type:
          type: string
          const: hello
        token:
          type: string
          minLength: 1
          maxLength: 2048
          description: A seat, spectator or player token.
      required:
      - token
      - type
      additionalProperties: false
      description: The first message. Others may follow it without waiting for `welcome`.
      examples:
      - type: hello
        token: clt_0ak3vq7mzx2b5nw4hj6tdcyf_0_0_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    FollowMessage:
      type: object
      properties:
        type:
          type: string
          const: follow
        game_id:
          type: string
          minLength: 1
          maxLength: 64
        after:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: 'Start with the first entry after this `seq`. Default: `0`.'
        head:
          type: string
          minLength: 64
          maxLength: 64
          pattern: ^[0-9a-f]*$
          description: The `hash` of the entry `after`. If ours differs, you are sent `reset`.
      required:
      - game_id
      - type
      additionalProperties: false
      description: Asks for an `update` now, and after each change.
      examples:
      - type: follow
        game_id: 0ak3vq7mzx2b5nw4hj6tdcyf
        after: 7
        head: 9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c
    UnfollowMessage:
      type: object
      properties:
        type:
          type: string
          const: unfollow
        game_id:
          type: string
          minLength: 1
          maxLength: 64
      required:
      - game_id
      - type
      additionalProperties: false
      description: Ends a game's updates. It has no answer.
      examples:
      - type: unfollow
        game_id: 0ak3vq7mzx2b5nw4hj6tdcyf
    MoveMessage:
      type: object
      properties:
        type:
          type: string
          const: move
        game_id:
          type: string
          minLength: 1
          maxLength: 64
        key:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[ -~]*$
          description: The same as an `Idempotency-Key` over HTTP.
        move:
          $ref: '#/components/schemas/Move'
      required:
      - game_id
      - key
      - move
      - type
      additionalProperties: false
      description: Plays a move. The answer is an `update` or a `refused`, with the same `key`.
      examples:
      - type: move
        game_id: 0ak3vq7mzx2b5nw4hj6tdcyf
        key: 8e03978e-40d5-43e8-bc93-6894a57f9324
        move:
          type: ask
          rank: '7'
          target: 1
    FollowMeMessage:
      type: object
      properties:
        type:
          type: string
          const: follow_me
      required:
      - type
      additionalProperties: false
      description: With a player token, asks for a `game` whenever one of theirs appears or changes.
      examples:
      - type: follow_me
    PingMessage:
      type: object
      properties:
        type:
          type: string
          const: ping
      required:
      - type
      additionalProperties: false
      description: For clients that can't send the protocol's own pings.
      examples:
      - type: ping
    ClientMessage:
      description: What a client sends on the socket.
      oneOf:
      - $ref: '#/components/schemas/HelloMessage'
      - $ref: '#/components/schemas/FollowMessage'
      - $ref: '#/components/schemas/UnfollowMessage'
      - $ref: '#/components/schemas/MoveMessage'
      - $ref: '#/components/schemas/FollowMeMessage'
      - $ref: '#/components/schemas/PingMessage'
      discriminator:
        propertyName: type
        mapping:
          hello: '#/components/schemas/HelloMessage'
          follow: '#/components/schemas/FollowMessage'
          unfollow: '#/components/schemas/UnfollowMessage'
          move: '#/components/schemas/MoveMessage'
          follow_me: '#/components/schemas/FollowMeMessage'
          ping: '#/components/schemas/PingMessage'
    WelcomeMessage:
      type: object
      properties:
        type:
          type: string
          const: welcome
      required:
      - type
      additionalProperties: true
      description: The token is good.
      examples:
      - type: welcome
    BotMark:
      type: object
      properties:
        version:
          type: string
          description: The release in which the play of this seat's bot last changed.
        fallback:
          type: boolean
          description: Present if the bot failed, and a random legal move was played.
      required:
      - version
      additionalProperties: true
      description: Which bot chose a move, so that `cardledger verify --bots` can work it out again.
      examples:
      - version: 0.2.0
    Entry:
      type: object
      properties:
        seq:
          type: integer
          description: From 1. Undone entries leave gaps.
        at:
          type: string
          format: date-time
        seat:
          type:
          - integer
          - 'null'
        by:
          type: string
          description: 'Who acted. An open set, so far: `player`, `bot`, `timeout`, `server`.'
          x-known-values:
          - player
          - bot
          - timeout
          - server
        move:
          oneOf:
          - $ref: '#/components/schemas/Move'
          - type: 'null'
          description: Null where there was no move.
        events:
          type: array
          description: In the order that they happened.
          items:
            $ref: '#/components/schemas/Event'
        hash:
          type: string
          description: This entry's link in the chain.
        bot:
          $ref: '#/components/schemas/BotMark'
      required:
      - at
      - by
      - events
      - hash
      - move
      - seat
      - seq
      additionalProperties: true
      description: One accepted move, or one act of the server, with the events that it caused.
      examples:
      - seq: 7
        at: '2027-01-02T03:04:05.678Z'
        seat: 0
        by: player
        move:
          type: draw
        events:
        - type: cards_drawn
          seat: 0
          count: 2
          cards:
          - 4C
          - KH
        hash: 9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c
    Result:
      type: object
      properties:
        winners:
          type: array
          description: Seats. Ties share the win, and a game that was called off has none.
          items:
            type: integer
        scores:
          type: array
          description: One for each seat.
          items:
            type: integer
        reason:
          type: string
          description: 'Why it ended. An open set, so far: `completed`, `stalemate`, `resigned`, `aborted`,
            `abandoned`.'
          x-known-values:
          - completed
          - stalemate
          - resigned
          - aborted
          - abandoned
      required:
      - reason
      - scores
      - winners
      additionalProperties: true
      description: How a game ended.
      examples:
      - winners:
        - 0
        scores:
        - 8
        - 5
        reason: completed
    Seat:
      type: object
      properties:
        kind:
          type: string
          enum:
          - human
          - bot
          - open
        level:
          type: string
          description: 'A bot''s strength. An open set, so far: `easy`, `normal`, `hard`.'
          x-known-values:
          - easy
          - normal
          - hard
        resigned:
          type: boolean
          description: Present once the player has resigned.
        timed_out:
          type: boolean
          description: Present if it was timeouts that resigned the seat.
        timeouts_in_a_row:
          type: integer
          description: Its latest turns that ran out. Without `turn_seconds`, absent while 0.
        name:
          type:
          - string
          - 'null'
          description: Null if none was given, or once it is erased.
        player_id:
          type: string
          description: Shown to the operator only.
        reserved:
          type: boolean
          description: There, and true, while it waits for one player.
      required:
      - kind
      - name
      additionalProperties: true
      description: Who sits in a seat.
      examples:
      - kind: human
        name: Ada
    View:
      type: object
      properties:
        id:
          type: string
        game:
          type: string
          description: The game's name, as in `/v1/rules`.
        status:
          type: string
          enum:
          - waiting
          - playing
          - finished
        version:
          type: integer
          description: The `seq` of the newest entry. Undo never lowers or reuses it.
        turn:
          type:
          - integer
          - 'null'
          description: The seat on turn. Null unless playing.
        deadline:
          type:
          - string
          - 'null'
          format: date-time
          description: When the person on turn runs out of time.
        created_at:
          type: string
          format: date-time
        updated_at:
          type: string
          format: date-time
          description: The time of the newest entry.
        result:
          oneOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
          description: Null until the game is finished.
        seats:
          type: array
          description: By seat, counting from 0.
          items:
            $ref: '#/components/schemas/Seat'
        rematch_id:
          type:
          - string
          - 'null'
          description: The follow-up game, once someone has asked for it.
        rated:
          type: boolean
          description: There, and true, if the game counts for ratings.
        pool:
          type: string
          description: There if the game is rated, or was given a pool.
        metadata:
          type:
          - object
          - 'null'
          description: Shown to the operator only.
          additionalProperties: true
        head:
          type: string
          description: 'The newest entry''s hash. Keep it: it pins down the history so far.'
        commitment:
          type: string
          description: 'The SHA-256 of the seed. Keep it: it shows that no deck was changed.'
        stacked:
          type: boolean
          description: Whether the game's creator chose some of the cards.
        options:
          type: object
          description: Every option's value.
          additionalProperties: true
        turn_seconds:
          type:
          - integer
          - 'null'
        legal_moves:
          type: array
          description: Empty unless you are on turn. It never lists `resign`.
          items:
            $ref: '#/components/schemas/Move'
        you:
          type:
          - integer
          - 'null'
          description: The seat whose view this is. Null for a spectator.
        table:
          oneOf:
          - $ref: '#/components/schemas/Table'
          - type: 'null'
          description: Null until the first deal.
        bot_delay_ms:
          type: integer
        hints:
          type: boolean
          description: Whether players may ask for hints.
        host_seat:
          type: integer
          description: There if the game has a host.
        join_policy:
          type: string
          description: 'There unless it is `invite`. An open set, so far: `invite`, `players`.'
          x-known-values:
          - invite
          - players
        fill_with_bots_after:
          type: integer
          description: Seconds from `created_at`, if it was set.
        on_timeout:
          type: string
          description: 'There unless it is `resign`. An open set, so far: `resign`, `stand_in`.'
          x-known-values:
          - resign
          - stand_in
      required:
      - bot_delay_ms
      - commitment
      - created_at
      - deadline
      - game
      - head
      - hints
      - id
      - legal_moves
      - options
      - rematch_id
      - result
      - seats
      - stacked
      - status
      - table
      - turn
      - turn_seconds
      - updated_at
      - version
      - you
      additionalProperties: true
      description: All that the caller may know of a game.
      examples:
      - id: 0ak3vq7mzx2b5nw4hj6tdcyf
        game: go_fish
        status: playing
        version: 7
        seats:
        - kind: human
          name: Ada
        - kind: bot
          name: Bot
          level: normal
        turn: 0
        deadline: null
        created_at: '2027-01-02T03:04:05.678Z'
        updated_at: '2027-01-02T03:04:05.678Z'
        result: null
        rematch_id: null
        head: 9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c
        commitment: 66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925
        stacked: false
        options:
          hand_size: 5
          lucky_draw: false
        turn_seconds: null
        bot_delay_ms: 0
        hints: true
        you: 0
        table:
          game: go_fish
          hand:
          - 7H
          - 7S
          - KD
          stock: 36
          players:
          - cards: 3
            books:
            - '4'
          - cards: 9
            books: []
        legal_moves:
        - type: ask
          rank: '7'
          target: 1
    UpdateMessage:
      type: object
      properties:
        type:
          type: string
          const: update
        game_id:
          type: string
        entries:
          type: array
          description: Oldest first.
          items:
            $ref: '#/components/schemas/Entry'
        view:
          $ref: '#/components/schemas/View'
        more:
          type: boolean
          description: There, and true, if entries up to the view still follow.
        key:
          type: string
          description: There if this acknowledges your move, which is on disk.
        seq:
          type: integer
          description: 'With `key`: the move''s entry, which you may already hold.'
        replayed:
          type: boolean
          description: 'With `key`: there, and true, if the move was a repeat.'
      required:
      - entries
      - game_id
      - type
      - view
      additionalProperties: true
      description: A game's new entries, and the view.
      examples:
      - type: update
        game_id: 0ak3vq7mzx2b5nw4hj6tdcyf
        entries:
        - seq: 7
          at: '2027-01-02T03:04:05.678Z'
          seat: 0
          by: player
          move:
            type: draw
          events:
          - type: cards_drawn
            seat: 0
            count: 2
            cards:
            - 4C
            - KH
          hash: 9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c
        view:
          id: 0ak3vq7mzx2b5nw4hj6tdcyf
          game: go_fish
          status: playing
          version: 7
          seats:
          - kind: human
            name: Ada
          - kind: bot
            name: Bot
            level: normal
          turn: 0
          deadline: null
          created_at: '2027-01-02T03:04:05.678Z'
          updated_at: '2027-01-02T03:04:05.678Z'
          result: null
          rematch_id: null
          head: 9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c
          commitment: 66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925
          stacked: false
          options:
            hand_size: 5
            lucky_draw: false
          turn_seconds: null
          bot_delay_ms: 0
          hints: true
          you: 0
          table:
            game: go_fish
            hand:
            - 7H
            - 7S
            - KD
            stock: 36
            players:
            - cards: 3
              books:
              - '4'
            - cards: 9
              books: []
          legal_moves:
          - type: ask
            rank: '7'
            target: 1
    ResetMessage:
      type: object
      properties:
        type:
          type: string
          const: reset
        game_id:
          type: string
      required:
      - game_id
      - type
      additionalProperties: true
      description: A failover lost entries that you hold. Drop them all; the log follows anew.
      examples:
      - type: reset
        game_id: 0ak3vq7mzx2b5nw4hj6tdcyf
    MyGame:
      type: object
      properties:
        id:
          type: string
        game:
          type: string
          description: The game's name, as in `/v1/rules`.
        status:
          type: string
          enum:
          - waiting
          - playing
          - finished
        version:
          type: integer
          description: The `seq` of the newest entry. Undo never lowers or reuses it.
        turn:
          type:
          - integer
          - 'null'
          description: The seat on turn. Null unless playing.
        deadline:
          type:
          - string
          - 'null'
          format: date-time
          description: When the person on turn runs out of time.
        created_at:
          type: string
          format: date-time
        updated_at:
          type: string
          format: date-time
          description: The time of the newest entry.
        result:
          oneOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
          description: Null until the game is finished.
        seats:
          type: array
          description: By seat, counting from 0.
          items:
            $ref: '#/components/schemas/Seat'
        rematch_id:
          type:
          - string
          - 'null'
          description: The follow-up game, once someone has asked for it.
        rated:
          type: boolean
          description: There, and true, if the game counts for ratings.
        pool:
          type: string
          description: There if the game is rated, or was given a pool.
        metadata:
          type:
          - object
          - 'null'
          description: Shown to the operator only.
          additionalProperties: true
        you:
          type: integer
          description: The player's seat. While it is only reserved, its `kind` is `open`.
        invite_code:
          type: string
          description: There while a reserved seat can be joined.
        rematch_of:
          type: string
          description: There while the seat can be taken by asking this game for a rematch.
      required:
      - created_at
      - deadline
      - game
      - id
      - rematch_id
      - result
      - seats
      - status
      - turn
      - updated_at
      - version
      - you
      additionalProperties: true
      description: A game in which the player has a seat, or has one reserved.
      examples:
      - id: 0ak3vq7mzx2b5nw4hj6tdcyf
        game: go_fish
        status: playing
        version: 7
        seats:
        - kind: human
          name: Ada
        - kind: bot
          name: Bot
          level: normal
        turn: 0
        deadline: null
        created_at: '2027-01-02T03:04:05.678Z'
        updated_at: '2027-01-02T03:04:05.678Z'
        result: null
        rematch_id: null
        you: 0
    GameMessage:
      type: object
      properties:
        type:
          type: string
          const: game
        game:
          $ref: '#/components/schemas/MyGame'
      required:
      - game
      - type
      additionalProperties: true
      description: One of the player's games has appeared or changed.
      examples:
      - type: game
        game:
          id: 0ak3vq7mzx2b5nw4hj6tdcyf
          game: go_fish
          status: playing
          version: 7
          seats:
          - kind: human
            name: Ada
          - kind: bot
            name: Bot
            level: normal
          turn: 0
          deadline: null
          created_at: '2027-01-02T03:04:05.678Z'
          updated_at: '2027-01-02T03:04:05.678Z'
          result: null
          rematch_id: null
          you: 0
    GameGoneMessage:
      type: object
      properties:
        type:
          type: string
          const: game_gone
        game_id:
          type: string
      required:
      - game_id
      - type
      additionalProperties: true
      description: 'A game is no longer the player''s: they have left it, or it was deleted.'
      examples:
      - type: game_gone
        game_id: 0ak3vq7mzx2b5nw4hj6tdcyf
    FieldError:
      type: object
      properties:
        pointer:
          type: string
          description: A JSON Pointer into the body, or to a parameter or header by its name.
        detail:
          type: string
      required:
      - detail
      - pointer
      additionalProperties: true
      description: What is wrong with one field.
      examples:
      - pointer: /seats/0/name
        detail: Must have 1 to 64 characters.
    Problem:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        detail:
          type: string
          description: A sentence that a player can be shown.
        code:
          type: string
          description: 'Stable. A broken rule of the game has status 422. An open set, so far: `malformed_json`,
            `bad_request`, `unauthorized`, `forbidden`, `not_found`, `method_not_allowed`, `not_your_turn`,
            `version_conflict`, `game_not_started`, `game_already_started`, `game_over`, `game_not_finished`,
            `game_full`, `commitment_changed`, `already_seated`, `receipt_unavailable`, `body_too_large`,
            `unsupported_media_type`, `invalid_request`, `idempotency_mismatch`, `nothing_to_undo`, `game_too_long`,
            `invalid_record`, `too_many_follows`, `upgrade_required`, `rate_limited`, `internal_error`,
            `database_needed`, `socket_unsupported`, `storage_unavailable`, `too_many_listeners`, `hint_unavailable`,
            `signing_key_needed`, `review_unavailable`, `replay_unavailable`, `game_corrupt`, `rank_not_held`,
            `rank_not_in_play`, `invalid_target`, `wrong_phase`, `must_undo`, `card_not_held`, `invalid_train_count`,
            `train_card_blocked`, `not_opened`, `pair_required`, `meld_too_small`, `meld_too_large`, `cannot_meld_threes`,
            `mixed_ranks`, `too_many_wilds`, `below_minimum`, `book_takes_no_wilds`, `no_pickups`, `must_keep_card`,
            `no_partner_to_ask`, `already_asked`, `books_required`.'
          x-known-values:
          - malformed_json
          - bad_request
          - unauthorized
          - forbidden
          - not_found
          - method_not_allowed
          - not_your_turn
          - version_conflict
          - game_not_started
          - game_already_started
          - game_over
          - game_not_finished
          - game_full
          - commitment_changed
          - already_seated
          - receipt_unavailable
          - body_too_large
          - unsupported_media_type
          - invalid_request
          - idempotency_mismatch
          - nothing_to_undo
          - game_too_long
          - invalid_record
          - too_many_follows
          - upgrade_required
          - rate_limited
          - internal_error
          - database_needed
          - socket_unsupported
          - storage_unavailable
          - too_many_listeners
          - hint_unavailable
          - signing_key_needed
          - review_unavailable
          - replay_unavailable
          - game_corrupt
          - rank_not_held
          - rank_not_in_play
          - invalid_target
          - wrong_phase
          - must_undo
          - card_not_held
          - invalid_train_count
          - train_card_blocked
          - not_opened
          - pair_required
          - meld_too_small
          - meld_too_large
          - cannot_meld_threes
          - mixed_ranks
          - too_many_wilds
          - below_minimum
          - book_takes_no_wilds
          - no_pickups
          - must_keep_card
          - no_partner_to_ask
          - already_asked
          - books_required
        errors:
          type: array
          items:
            $ref: '#/components/schemas/FieldError'
      required:
      - code
      - detail
      - status
      - title
      - type
      additionalProperties: true
      description: A refusal. It changed nothing, except that after a 503 a write may have happened.
      examples:
      - type: urn:cardledger:problem:not_your_turn
        title: Conflict
        status: 409
        detail: It is seat 1's turn.
        code: not_your_turn
    RefusedMessage:
      type: object
      properties:
        type:
          type: string
          const: refused
        key:
          type: string
        game_id:
          type: string
        retry_after:
          type: integer
          description: Seconds to wait, if trying again may help.
        problem:
          $ref: '#/components/schemas/Problem'
      required:
      - problem
      - type
      additionalProperties: true
      description: A message was refused, or access to a followed game has ended.
      examples:
      - type: refused
        key: 8e03978e-40d5-43e8-bc93-6894a57f9324
        game_id: 0ak3vq7mzx2b5nw4hj6tdcyf
        problem:
          type: urn:cardledger:problem:not_your_turn
          title: Conflict
          status: 409
          detail: It is seat 1's turn.
          code: not_your_turn
    PongMessage:
      type: object
      properties:
        type:
          type: string
          const: pong
      required:
      - type
      additionalProperties: true
      description: The answer to `ping`. Every earlier message has been dealt with.
      examples:
      - type: pong
    UnknownMessage:
      type: object
      description: A `type` that a later version adds. Skip it.
      properties:
        type:
          type: string
          not:
            enum:
            - welcome
            - update
            - reset
            - game
            - game_gone
            - refused
            - pong
      required:
      - type
      additionalProperties: true
      examples:
      - type: something_new
    ServerMessage:
      description: What the server sends on the socket.
      oneOf:
      - $ref: '#/components/schemas/WelcomeMessage'
      - $ref: '#/components/schemas/UpdateMessage'
      - $ref: '#/components/schemas/ResetMessage'
      - $ref: '#/components/schemas/GameMessage'
      - $ref: '#/components/schemas/GameGoneMessage'
      - $ref: '#/components/schemas/RefusedMessage'
      - $ref: '#/components/schemas/PongMessage'
      - $ref: '#/components/schemas/UnknownMessage'
    WebhookData:
      type: object
      properties:
        id:
          type: string
        game:
          type: string
        version:
          type: integer
          description: The entry that caused it. Webhooks may arrive out of order.
        metadata:
          type:
          - object
          - 'null'
          additionalProperties: true
        seats:
          type: array
          description: As they are at delivery, with their `player_id`s.
          items:
            $ref: '#/components/schemas/Seat'
        turn:
          type: integer
          description: The seat on turn. Not in `game.finished`.
        result:
          $ref: '#/components/schemas/Result'
        seat:
          type: integer
          description: The seat that it is about, if it is about one.
        player_id:
          type: string
          description: 'In `seat.left`: who left, if they had an id.'
        rematch_of:
          type: string
          description: 'In `rematch.offered`: the game that came before.'
        deadline:
          type:
          - string
          - 'null'
          format: date-time
          description: In `turn.started` and `turn.expiring`.
        connected:
          type: boolean
          description: 'With `deadline`: whether that player is following the game, at delivery.'
      required:
      - game
      - id
      - metadata
      - seats
      - version
      additionalProperties: true
      description: The game that a webhook is about. It never holds a hidden card.
      examples:
      - id: 0ak3vq7mzx2b5nw4hj6tdcyf
        game: go_fish
        version: 7
        metadata: null
        seats:
        - kind: human
          name: Ada
        turn: 0
    Webhook:
      type: object
      properties:
        type:
          type: string
          description: 'What happened. An open set, so far: `game.started`, `turn.started`, `game.finished`,
            `seat.joined`, `seat.left`, `rematch.offered`, `match.found`, `turn.expiring`, `turn.timed_out`.'
          x-known-values:
          - game.started
          - turn.started
          - game.finished
          - seat.joined
          - seat.left
          - rematch.offered
          - match.found
          - turn.expiring
          - turn.timed_out
        timestamp:
          type: string
          format: date-time
        data:
          $ref: '#/components/schemas/WebhookData'
      required:
      - data
      - timestamp
      - type
      additionalProperties: true
      description: A notice to the operator's backend, signed as Standard Webhooks describes.
      examples:
      - type: turn.started
        timestamp: '2027-01-02T03:04:05.678Z'
        data:
          id: 0ak3vq7mzx2b5nw4hj6tdcyf
          game: go_fish
          version: 7
          metadata: null
          seats:
          - kind: human
            name: Ada
          turn: 0
    OptionRules:
      type: object
      properties:
        name:
          type: string
        title:
          type: string
          description: Its label on a form.
        description:
          type: string
          description: One line for a form.
        type:
          type: string
          description: 'Its JSON type. An open set, so far: `boolean`, `integer`, `string`, `array`, `object`.'
          x-known-values:
          - boolean
          - integer
          - string
          - array
          - object
        minimum:
          type: integer
        maximum:
          type: integer
        enum:
          type: array
          items: {}
          description: Its only values.
        items:
          type: object
          description: An array's items.
          additionalProperties: true
        minItems:
          type: integer
        maxItems:
          type: integer
        properties:
          type: object
          description: An object's keys, which are merged over the default.
          additionalProperties: true
        needs:
          type: object
          description: By other option, the values that this one needs. Without them, it must be as in
            the default preset, and is so if you leave it out.
          additionalProperties: true
        defaults:
          type: object
          description: By preset, for the fewest players.
          additionalProperties: true
        defaults_by_players:
          type: object
          description: By preset, and then by the number of players.
          additionalProperties: true
      required:
      - defaults
      - defaults_by_players
      - description
      - name
      - title
      - type
      additionalProperties: true
      description: A house rule. It is also the JSON Schema of the values that the option takes.
      examples:
      - name: hand_size
        title: Cards in a hand
        description: Cards dealt to each player.
        type: integer
        minimum: 1
        maximum: 8
        defaults:
          family: 5
          traditional: 7
        defaults_by_players:
          family:
            '2': 5
            '3': 5
            '4': 5
            '5': 5
            '6': 5
          traditional:
            '2': 7
            '3': 5
            '4': 5
            '5': 5
            '6': 5
    GameRules:
      type: object
      properties:
        game:
          type: string
          description: The name to create it by.
        title:
          type: string
        rules_version:
          type: integer
        min_players:
          type: integer
        max_players:
          type: integer
        presets:
          type: array
          items:
            type: string
        default_preset:
          type: string
        bot_levels:
          type: array
          description: The levels that can play it.
          items:
            type: string
        options:
          type: array
          description: Its house rules.
          items:
            $ref: '#/components/schemas/OptionRules'
      required:
      - default_preset
      - game
      - max_players
      - min_players
      - options
      - presets
      - rules_version
      - title
      additionalProperties: true
      description: A game that can be created.
      examples:
      - game: go_fish
        title: Go Fish
        rules_version: 2
        min_players: 2
        max_players: 6
        presets:
        - family
        - traditional
        default_preset: family
        bot_levels:
        - easy
        - normal
        - hard
        options:
        - name: hand_size
          title: Cards in a hand
          description: Cards dealt to each player.
          type: integer
          minimum: 1
          maximum: 8
          defaults:
            family: 5
            traditional: 7
          defaults_by_players:
            family:
              '2': 5
              '3': 5
              '4': 5
              '5': 5
              '6': 5
            traditional:
              '2': 7
              '3': 5
              '4': 5
              '5': 5
              '6': 5
    Rules:
      type: object
      properties:
        games:
          type: array
          description: Every game that this server hosts.
          items:
            $ref: '#/components/schemas/GameRules'
        bot_levels:
          type: array
          description: Ours, weakest first, and then any that plug-ins add.
          items:
            type: string
      required:
      - bot_levels
      - games
      additionalProperties: true
      description: Enough to draw a "new game" form.
      examples:
      - games:
        - game: go_fish
          title: Go Fish
          rules_version: 2
          min_players: 2
          max_players: 6
          presets:
          - family
          - traditional
          default_preset: family
          bot_levels:
          - easy
          - normal
          - hard
          options:
          - name: hand_size
            title: Cards in a hand
            description: Cards dealt to each player.
            type: integer
            minimum: 1
            maximum: 8
            defaults:
              family: 5
              traditional: 7
            defaults_by_players:
              family:
                '2': 5
                '3': 5
                '4': 5
                '5': 5
                '6': 5
              traditional:
                '2': 7
                '3': 5
                '4': 5
                '5': 5
                '6': 5
        bot_levels:
        - easy
        - normal
        - hard
    CreatedGame:
      type: object
      properties:
        id:
          type: string
        view:
          $ref: '#/components/schemas/View'
        seat_tokens:
          type: array
          description: One for each seat, and null for all but `human` seats.
          items:
            type:
            - string
            - 'null'
        spectator_token:
          type: string
        invite_code:
          type:
          - string
          - 'null'
          description: Null unless a seat is open.
      required:
      - id
      - invite_code
      - seat_tokens
      - spectator_token
      - view
      additionalProperties: true
      description: A new game and its credentials.
      examples:
      - id: 0ak3vq7mzx2b5nw4hj6tdcyf
        view:
          id: 0ak3vq7mzx2b5nw4hj6tdcyf
          game: go_fish
          status: playing
          version: 7
          seats:
          - kind: human
            name: Ada
          - kind: bot
            name: Bot
            level: normal
          turn: 0
          deadline: null
          created_at: '2027-01-02T03:04:05.678Z'
          updated_at: '2027-01-02T03:04:05.678Z'
          result: null
          rematch_id: null
          head: 9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c
          commitment: 66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925
          stacked: false
          options:
            hand_size: 5
            lucky_draw: false
          turn_seconds: null
          bot_delay_ms: 0
          hints: true
          you: 0
          table:
            game: go_fish
            hand:
            - 7H
            - 7S
            - KD
            stock: 36
            players:
            - cards: 3
              books:
              - '4'
            - cards: 9
              books: []
          legal_moves:
          - type: ask
            rank: '7'
            target: 1
        seat_tokens:
        - clt_0ak3vq7mzx2b5nw4hj6tdcyf_0_0_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
        - null
        spectator_token: clt_0ak3vq7mzx2b5nw4hj6tdcyf_s_0_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
        invite_code: null
    JoinRequest:
      type: object
      properties:
        invite_code:
          type: string
          minLength: 1
          maxLength: 64
          description: In either case.
        name:
          type: string
          minLength: 1
          maxLength: 64
          description: Shown to everyone at the table. Required, except with a player token.
        seat:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483647
          description: The lowest open seat, unless you choose one.
        player_id:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 128
          description: Your own id for the player, unique within a game. Only the operator may set or
            see it.
        entropy:
          type: string
          minLength: 0
          maxLength: 256
          description: 'Any text, mixed into the shuffle. Choose it after you have seen the game''s commitment.
            Default: `""`.'
      required:
      - invite_code
      additionalProperties: false
      description: Who joins, and where.
      examples:
      - invite_code: 0AK3VQ7MZX2B
        name: Grace
        entropy: f3b1c2
    Seated:
      type: object
      properties:
        id:
          type: string
        seat:
          type: integer
        token:
          type: string
        view:
          $ref: '#/components/schemas/View'
      required:
      - id
      - seat
      - token
      - view
      additionalProperties: true
      description: Your seat in a game.
      examples:
      - id: 0ak3vq7mzx2b5nw4hj6tdcyf
        seat: 0
        token: clt_0ak3vq7mzx2b5nw4hj6tdcyf_0_0_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
        view:
          id: 0ak3vq7mzx2b5nw4hj6tdcyf
          game: go_fish
          status: playing
          version: 7
          seats:
          - kind: human
            name: Ada
          - kind: bot
            name: Bot
            level: normal
          turn: 0
          deadline: null
          created_at: '2027-01-02T03:04:05.678Z'
          updated_at: '2027-01-02T03:04:05.678Z'
          result: null
          rematch_id: null
          head: 9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c
          commitment: 66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925
          stacked: false
          options:
            hand_size: 5
            lucky_draw: false
          turn_seconds: null
          bot_delay_ms: 0
          hints: true
          you: 0
          table:
            game: go_fish
            hand:
            - 7H
            - 7S
            - KD
            stock: 36
            players:
            - cards: 3
              books:
              - '4'
            - cards: 9
              books: []
          legal_moves:
          - type: ask
            rank: '7'
            target: 1
    StartRequest:
      type: object
      properties:
        level:
          type: string
          enum:
          - easy
          - normal
          - hard
          description: 'The bot''s strength. Default: `"normal"`.'
      additionalProperties: false
      description: The bots that fill the open seats.
      examples:
      - level: easy
    RematchRequest:
      type: object
      properties:
        entropy:
          type: string
          minLength: 0
          maxLength: 256
          description: 'Any text, mixed into the shuffle. Choose it after you have seen the game''s commitment.
            Default: `""`.'
        commitment:
          type:
          - string
          - 'null'
          minLength: 64
          maxLength: 64
          description: The one that you were shown. If the rematch has another, you take no seat.
      additionalProperties: false
      description: Your part in the rematch's shuffle.
      examples:
      - entropy: f3b1c2
    CommitmentRequest:
      type: object
      properties: {}
      additionalProperties: false
      description: Asking for a commitment needs no settings.
      examples:
      - {}
    Commitment:
      type: object
      properties:
        commitment:
          type: string
          description: The SHA-256 of the rematch's seed.
        seated:
          type: boolean
          description: Whether you have your seat in it already, and so can add no entropy.
      required:
      - commitment
      - seated
      additionalProperties: true
      description: What the server has bound itself to, before it knows your entropy.
      examples:
      - commitment: 66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925
        seated: false
    Links:
      type: object
      properties:
        invite_code:
          type:
          - string
          - 'null'
          description: Null for a spectator, and where the game has none.
        spectator_token:
          type: string
        rematch_spectator_token:
          type:
          - string
          - 'null'
          description: For the game in `rematch_id`, if any.
      required:
      - invite_code
      - rematch_spectator_token
      - spectator_token
      additionalProperties: true
      description: What lets others join or watch.
      examples:
      - invite_code: null
        spectator_token: clt_0ak3vq7mzx2b5nw4hj6tdcyf_s_0_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
        rematch_spectator_token: null
    TokenRequest:
      type: object
      properties:
        revoke:
          type: boolean
          description: 'End earlier tokens and their feeds. Default: `false`.'
      additionalProperties: false
      description: Whether the new token replaces the old ones.
      examples:
      - revoke: false
    IssuedToken:
      type: object
      properties:
        token:
          type: string
      required:
      - token
      additionalProperties: true
      description: One more token for a seat.
      examples:
      - token: clt_0ak3vq7mzx2b5nw4hj6tdcyf_0_0_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    InviteRequest:
      type: object
      properties: {}
      additionalProperties: false
      description: A new code needs no settings.
      examples:
      - {}
    Invite:
      type: object
      properties:
        invite_code:
          type: string
      required:
      - invite_code
      additionalProperties: true
      description: The one code that now lets people in.
      examples:
      - invite_code: 0AK3VQ7MZX2BW4HJ6TDC
    QrCode:
      type: object
      properties:
        text:
          type: string
          description: What a camera reads from it.
        rows:
          type: array
          description: From the top, with `1` for a dark module and `0` for a light one.
          items:
            type: string
      required:
      - rows
      - text
      additionalProperties: true
      description: A square to draw, with its blank margin.
      examples:
      - text: https://cards.example/#/join/0AK3VQ7MZX2B
        rows:
        - '000000'
        - '000011'
    TicketRequest:
      type: object
      properties:
        game:
          type: string
          enum:
          - go_fish
          - hand_and_foot
          description: What to play.
        preset:
          type: string
          minLength: 1
          maxLength: 64
          description: One of the game's presets. By default, its first.
        players:
          type: integer
          minimum: 1
          maximum: 2147483647
          description: How many seats the table has. By default, the fewest that the game takes.
        pool:
          type: string
          minLength: 1
          maxLength: 64
          description: 'Whom to meet, and by which ratings. Default: `"default"`.'
        rated:
          type: boolean
          description: 'Whether the game counts for ratings. Default: `false`.'
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 2592000
          description: Time for a person's turn.
        bots_after_seconds:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 3600
          description: After this long, bots take the empty seats, and the game is unrated. By default,
            never.
        ttl_seconds:
          type: integer
          minimum: 1
          maximum: 86400
          description: When the ticket expires. By default, 300 plus any `bots_after_seconds`.
        player_id:
          type: string
          minLength: 1
          maxLength: 128
          description: Who asks. The operator must give it, and a player can't.
        name:
          type: string
          minLength: 1
          maxLength: 64
          description: Shown at the table, unless the player's token has one.
      required:
      - game
      additionalProperties: false
      description: Players meet if they ask for the same game, preset, players, pool, rated and turn_seconds.
      examples:
      - game: go_fish
        pool: example
        player_id: example-ada
        name: Ada
    Ticket:
      type: object
      properties:
        ticket_id:
          type: string
        status:
          type: string
          description: 'How the search stands. An open set, so far: `searching`, `matched`, `cancelled`,
            `expired`.'
          x-known-values:
          - searching
          - matched
          - cancelled
          - expired
        game_id:
          type:
          - string
          - 'null'
          description: Null unless it is `matched`.
        seat:
          type:
          - integer
          - 'null'
          description: The player's seat in that game.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: Null unless it is `searching`.
      required:
      - expires_at
      - game_id
      - seat
      - status
      - ticket_id
      additionalProperties: true
      description: A player's search for a game. Only `searching` ever changes.
      examples:
      - ticket_id: 0a41c7e2b95d08f36a7c1e5d90b3f8a2647cd1e0
        status: matched
        game_id: 0ak3vq7mzx2b5nw4hj6tdcyf
        seat: 1
        expires_at: null
    MovePlayed:
      type: object
      properties:
        entry:
          $ref: '#/components/schemas/Entry'
        view:
          $ref: '#/components/schemas/View'
      required:
      - entry
      - view
      additionalProperties: true
      description: An accepted move. It is on disk.
      examples:
      - entry:
          seq: 7
          at: '2027-01-02T03:04:05.678Z'
          seat: 0
          by: player
          move:
            type: draw
          events:
          - type: cards_drawn
            seat: 0
            count: 2
            cards:
            - 4C
            - KH
          hash: 9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c
        view:
          id: 0ak3vq7mzx2b5nw4hj6tdcyf
          game: go_fish
          status: playing
          version: 7
          seats:
          - kind: human
            name: Ada
          - kind: bot
            name: Bot
            level: normal
          turn: 0
          deadline: null
          created_at: '2027-01-02T03:04:05.678Z'
          updated_at: '2027-01-02T03:04:05.678Z'
          result: null
          rematch_id: null
          head: 9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c
          commitment: 66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925
          stacked: false
          options:
            hand_size: 5
            lucky_draw: false
          turn_seconds: null
          bot_delay_ms: 0
          hints: true
          you: 0
          table:
            game: go_fish
            hand:
            - 7H
            - 7S
            - KD
            stock: 36
            players:
            - cards: 3
              books:
              - '4'
            - cards: 9
              books: []
          legal_moves:
          - type: ask
            rank: '7'
            target: 1
    Hint:
      type: object
      properties:
        move:
          $ref: '#/components/schemas/Move'
        reason:
          type:
          - string
          - 'null'
          description: One sentence to show, and not to parse. It counts players from 1, so `Player 2`
            and `Bot (2)` are seat 1. Null if a plug-in's bot gives none.
      required:
      - move
      - reason
      additionalProperties: true
      description: What the `hard` bot would play, knowing only what this seat knows.
      examples:
      - move:
          type: ask
          rank: '7'
          target: 1
        reason: 'Ask for 7s: Bob asked for them two turns ago.'
    Moment:
      type: object
      properties:
        seq:
          type: integer
          description: The move's entry. For the position, get the view `at` one less.
        played:
          $ref: '#/components/schemas/Move'
        suggested:
          $ref: '#/components/schemas/Move'
        reason:
          type:
          - string
          - 'null'
          description: For the suggestion. As in a hint, `Player 2` is seat 1. Null if a plug-in gives
            none.
        cost:
          type:
          - integer
          - 'null'
          description: 'How much it mattered, by the bot''s estimate: points in Hand and Foot, and hundredths
            of a card in Go Fish. Null if a plug-in''s bot can''t say.'
      required:
      - cost
      - played
      - reason
      - seq
      - suggested
      additionalProperties: true
      description: A move that the `hard` bot would not have made, knowing only what the seat knew.
      examples:
      - seq: 12
        played:
          type: ask
          rank: '4'
          target: 1
        suggested:
          type: ask
          rank: '9'
          target: 1
        reason: 'Ask for 9s: Bob asked for them two turns ago.'
        cost: 4
    Review:
      type: object
      properties:
        moments:
          type: array
          description: At most 20, the most important first.
          items:
            $ref: '#/components/schemas/Moment'
      required:
      - moments
      additionalProperties: true
      description: Where a seat could have done better.
      examples:
      - moments:
        - seq: 12
          played:
            type: ask
            rank: '4'
            target: 1
          suggested:
            type: ask
            rank: '9'
            target: 1
          reason: 'Ask for 9s: Bob asked for them two turns ago.'
          cost: 4
    AuditRecord:
      type: object
      properties:
        format:
          type: string
          const: cardledger-record
        format_version:
          type: integer
          description: 1, or 2 if it holds anything that 0.1.0 does not know.
        id:
          type: string
        seed:
          type: string
          description: 64 hex digits.
        names:
          type: array
          description: For display. Not checked.
          items:
            type:
            - string
            - 'null'
        entries:
          type: array
          description: Every entry, undone ones included.
          items:
            $ref: '#/components/schemas/Entry'
        seal:
          type: string
          description: The receipt for its last entry, from where it was played.
      required:
      - entries
      - format
      - format_version
      - id
      - names
      - seed
      additionalProperties: true
      description: A finished game with nothing left out. `cardledger verify` checks it offline.
      examples:
      - format: cardledger-record
        format_version: 1
        id: 0ak3vq7mzx2b5nw4hj6tdcyf
        seed: '0000000000000000000000000000000000000000000000000000000000000000'
        names:
        - Ada
        - Bot
        entries:
        - seq: 7
          at: '2027-01-02T03:04:05.678Z'
          seat: 0
          by: player
          move:
            type: draw
          events:
          - type: cards_drawn
            seat: 0
            count: 2
            cards:
            - 4C
            - KH
          hash: 9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c
    EntryPage:
      type: object
      properties:
        entries:
          type: array
          description: Oldest first.
          items:
            $ref: '#/components/schemas/Entry'
        more:
          type: boolean
          description: Whether there are newer entries than these.
        view:
          $ref: '#/components/schemas/View'
      required:
      - entries
      - more
      - view
      additionalProperties: true
      description: Part of a game's log.
      examples:
      - entries:
        - seq: 7
          at: '2027-01-02T03:04:05.678Z'
          seat: 0
          by: player
          move:
            type: draw
          events:
          - type: cards_drawn
            seat: 0
            count: 2
            cards:
            - 4C
            - KH
          hash: 9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c
        more: false
        view:
          id: 0ak3vq7mzx2b5nw4hj6tdcyf
          game: go_fish
          status: playing
          version: 7
          seats:
          - kind: human
            name: Ada
          - kind: bot
            name: Bot
            level: normal
          turn: 0
          deadline: null
          created_at: '2027-01-02T03:04:05.678Z'
          updated_at: '2027-01-02T03:04:05.678Z'
          result: null
          rematch_id: null
          head: 9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c
          commitment: 66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925
          stacked: false
          options:
            hand_size: 5
            lucky_draw: false
          turn_seconds: null
          bot_delay_ms: 0
          hints: true
          you: 0
          table:
            game: go_fish
            hand:
            - 7H
            - 7S
            - KD
            stock: 36
            players:
            - cards: 3
              books:
              - '4'
            - cards: 9
              books: []
          legal_moves:
          - type: ask
            rank: '7'
            target: 1
    PlayerTokenRequest:
      type: object
      properties:
        player_id:
          type: string
          minLength: 1
          maxLength: 128
          description: Your own id for the player.
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 64
          description: Shown at every table that it sits down at.
        ttl_seconds:
          type: integer
          minimum: 1
          maximum: 31536000
          description: 'How long it lasts. Default: `2592000`.'
        revoke:
          type: boolean
          description: 'End the player''s earlier tokens and their feeds. Default: `false`.'
      required:
      - player_id
      additionalProperties: false
      description: Whose token it is, and for how long.
      examples:
      - player_id: example-ada
        name: Ada
    IssuedPlayerToken:
      type: object
      properties:
        token:
          type: string
        expires_at:
          type: string
          format: date-time
      required:
      - expires_at
      - token
      additionalProperties: true
      description: A credential for one person's device.
      examples:
      - token: clp_ZXhhbXBsZS1hZGE.QWRh.1800000000000.xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
        expires_at: '2027-01-02T03:04:05.678Z'
    Me:
      type: object
      properties:
        player_id:
          type: string
        name:
          type:
          - string
          - 'null'
          description: Null if the token was issued without one.
        expires_at:
          type: string
          format: date-time
          description: When the token expires.
      required:
      - expires_at
      - name
      - player_id
      additionalProperties: true
      description: The holder of a player token.
      examples:
      - player_id: example-ada
        name: Ada
        expires_at: '2027-01-02T03:04:05.678Z'
    MyGames:
      type: object
      properties:
        games:
          type: array
          description: A page that is not the last may still be short.
          items:
            $ref: '#/components/schemas/MyGame'
        next_cursor:
          type:
          - string
          - 'null'
          description: Null on the last page.
      required:
      - games
      - next_cursor
      additionalProperties: true
      description: A player's games, the latest change first.
      examples:
      - games:
        - id: 0ak3vq7mzx2b5nw4hj6tdcyf
          game: go_fish
          status: playing
          version: 7
          seats:
          - kind: human
            name: Ada
          - kind: bot
            name: Bot
            level: normal
          turn: 0
          deadline: null
          created_at: '2027-01-02T03:04:05.678Z'
          updated_at: '2027-01-02T03:04:05.678Z'
          result: null
          rematch_id: null
          you: 0
        next_cursor: null
    PublicKey:
      type: object
      properties:
        kty:
          type: string
          description: '`OKP`.'
        crv:
          type: string
          description: '`Ed25519`.'
        x:
          type: string
          description: The key's 32 bytes, in base64url.
        kid:
          type: string
          description: Its RFC 7638 thumbprint.
        use:
          type: string
          description: '`sig`.'
        alg:
          type: string
          description: '`EdDSA`.'
      required:
      - alg
      - crv
      - kid
      - kty
      - use
      - x
      additionalProperties: true
      description: An Ed25519 public key, as a JWK.
      examples:
      - kty: OKP
        crv: Ed25519
        x: O2onvM62pC1io6jQKm8Nc2UyFXcd4kOmOsBIoYtZ2ik
        kid: 9ZP03Nu8GrXPAUkbKNxHOKBzxPX83SShgFkRNK-f2lw
        use: sig
        alg: EdDSA
    KeySet:
      type: object
      properties:
        keys:
          type: array
          description: The key that signs now, and then the retired ones.
          items:
            $ref: '#/components/schemas/PublicKey'
      required:
      - keys
      additionalProperties: true
      description: A JWK Set.
      examples:
      - keys:
        - kty: OKP
          crv: Ed25519
          x: O2onvM62pC1io6jQKm8Nc2UyFXcd4kOmOsBIoYtZ2ik
          kid: 9ZP03Nu8GrXPAUkbKNxHOKBzxPX83SShgFkRNK-f2lw
          use: sig
          alg: EdDSA
    Receipt:
      type: object
      properties:
        receipt:
          type: string
          description: A compact JWS, with `kid`, of `{id, commitment, version, head, at}`.
      required:
      - receipt
      additionalProperties: true
      description: The server's signed word on a game's history so far.
      examples:
      - receipt: eyJhbGciOiJFZERTQSIs….eyJhdCI6IjIwMjYt….x1WnqBv0
    ReplayRequest:
      type: object
      properties:
        record:
          type: object
          description: The whole record. It must verify.
          additionalProperties: true
        after:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: 'Start with the first entry after this `seq`. Default: `0`.'
      required:
      - record
      additionalProperties: false
      description: A record from any server.
      examples:
      - record:
          format: cardledger-record
          format_version: 1
          id: 0ak3vq7mzx2b5nw4hj6tdcyf
          seed: '0000000000000000000000000000000000000000000000000000000000000000'
          names:
          - Ada
          - null
          entries:
          - seq: 1
            at: '2027-01-02T03:04:05.678Z'
            seat: null
            by: server
            move: null
            events:
            - type: game_created
              id: 0ak3vq7mzx2b5nw4hj6tdcyf
              game: go_fish
              rules_version: 2
              options:
                hand_size: 5
                lucky_draw: false
                book_size: 4
                refill: at_once
                next_turn: next
                must_hold: true
                starter: seat_0
              seats:
              - kind: human
              - kind: open
              turn_seconds: null
              stacked_decks: []
              commitment: 66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925
            hash: a047bf5c4bcbe93059d356066e1b3e834751211ad05a2ae81b9dae3e1cc95117
          - seq: 2
            at: '2027-01-02T03:04:05.678Z'
            seat: null
            by: server
            move: null
            events:
            - type: game_finished
              winners: []
              scores:
              - 0
              - 0
              reason: aborted
            hash: 9e1b40230f99c9e762b2c39148ebdafb0ebffde019482f1e8605667e217a5a6a
    ReplayPosition:
      type: object
      properties:
        view:
          $ref: '#/components/schemas/View'
        private:
          type: array
          description: 'By seat: the fields of its `table` that differ from the spectator''s.'
          items:
            type: object
            additionalProperties: true
        before_deal:
          type: boolean
          description: True for a round's last table. The same entry's new deal follows it.
      required:
      - before_deal
      - private
      - view
      additionalProperties: true
      description: The table after one entry, as a spectator and each seat saw it.
      examples:
      - view:
          id: 0ak3vq7mzx2b5nw4hj6tdcyf
          game: go_fish
          status: playing
          version: 7
          seats:
          - kind: human
            name: Ada
          - kind: bot
            name: Bot
            level: normal
          turn: 0
          deadline: null
          created_at: '2027-01-02T03:04:05.678Z'
          updated_at: '2027-01-02T03:04:05.678Z'
          result: null
          rematch_id: null
          head: 9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c
          commitment: 66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925
          stacked: false
          options:
            hand_size: 5
            lucky_draw: false
          turn_seconds: null
          bot_delay_ms: 0
          hints: true
          you: 0
          table:
            game: go_fish
            hand:
            - 7H
            - 7S
            - KD
            stock: 36
            players:
            - cards: 3
              books:
              - '4'
            - cards: 9
              books: []
          legal_moves:
          - type: ask
            rank: '7'
            target: 1
        private:
        - hand:
          - 7H
          - KD
        - hand:
          - 2C
        before_deal: false
    Replay:
      type: object
      properties:
        view:
          $ref: '#/components/schemas/View'
        positions:
          type: array
          description: Those of up to 250 entries, oldest first. A record's pages cover equally many,
            but for the last.
          items:
            $ref: '#/components/schemas/ReplayPosition'
      required:
      - positions
      - view
      additionalProperties: true
      description: A spectator's view of the finished game, and some of its positions.
      examples:
      - view:
          id: 0ak3vq7mzx2b5nw4hj6tdcyf
          game: go_fish
          status: playing
          version: 7
          seats:
          - kind: human
            name: Ada
          - kind: bot
            name: Bot
            level: normal
          turn: 0
          deadline: null
          created_at: '2027-01-02T03:04:05.678Z'
          updated_at: '2027-01-02T03:04:05.678Z'
          result: null
          rematch_id: null
          head: 9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c
          commitment: 66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925
          stacked: false
          options:
            hand_size: 5
            lucky_draw: false
          turn_seconds: null
          bot_delay_ms: 0
          hints: true
          you: 0
          table:
            game: go_fish
            hand:
            - 7H
            - 7S
            - KD
            stock: 36
            players:
            - cards: 3
              books:
              - '4'
            - cards: 9
              books: []
          legal_moves:
          - type: ask
            rank: '7'
            target: 1
        positions:
        - view:
            id: 0ak3vq7mzx2b5nw4hj6tdcyf
            game: go_fish
            status: playing
            version: 7
            seats:
            - kind: human
              name: Ada
            - kind: bot
              name: Bot
              level: normal
            turn: 0
            deadline: null
            created_at: '2027-01-02T03:04:05.678Z'
            updated_at: '2027-01-02T03:04:05.678Z'
            result: null
            rematch_id: null
            head: 9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c9f2c
            commitment: 66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925
            stacked: false
            options:
              hand_size: 5
              lucky_draw: false
            turn_seconds: null
            bot_delay_ms: 0
            hints: true
            you: 0
            table:
              game: go_fish
              hand:
              - 7H
              - 7S
              - KD
              stock: 36
              players:
              - cards: 3
                books:
                - '4'
              - cards: 9
                books: []
            legal_moves:
            - type: ask
              rank: '7'
              target: 1
          private:
          - hand:
            - 7H
            - KD
          - hand:
            - 2C
          before_deal: false
    GameSummary:
      type: object
      properties:
        id:
          type: string
        game:
          type: string
          description: The game's name, as in `/v1/rules`.
        status:
          type: string
          enum:
          - waiting
          - playing
          - finished
        version:
          type: integer
          description: The `seq` of the newest entry. Undo never lowers or reuses it.
        turn:
          type:
          - integer
          - 'null'
          description: The seat on turn. Null unless playing.
        deadline:
          type:
          - string
          - 'null'
          format: date-time
          description: When the person on turn runs out of time.
        created_at:
          type: string
          format: date-time
        updated_at:
          type: string
          format: date-time
          description: The time of the newest entry.
        result:
          oneOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
          description: Null until the game is finished.
        seats:
          type: array
          description: By seat, counting from 0.
          items:
            $ref: '#/components/schemas/Seat'
        rematch_id:
          type:
          - string
          - 'null'
          description: The follow-up game, once someone has asked for it.
        rated:
          type: boolean
          description: There, and true, if the game counts for ratings.
        pool:
          type: string
          description: There if the game is rated, or was given a pool.
        metadata:
          type:
          - object
          - 'null'
          description: Shown to the operator only.
          additionalProperties: true
      required:
      - created_at
      - deadline
      - game
      - id
      - rematch_id
      - result
      - seats
      - status
      - turn
      - updated_at
      - version
      additionalProperties: true
      description: What a "my games" screen needs.
      examples:
      - id: 0ak3vq7mzx2b5nw4hj6tdcyf
        game: go_fish
        status: playing
        version: 7
        seats:
        - kind: human
          name: Ada
        - kind: bot
          name: Bot
          level: normal
        turn: 0
        deadline: null
        created_at: '2027-01-02T03:04:05.678Z'
        updated_at: '2027-01-02T03:04:05.678Z'
        result: null
        rematch_id: null
    GamePage:
      type: object
      properties:
        games:
          type: array
          description: A page that is not the last may still be short.
          items:
            $ref: '#/components/schemas/GameSummary'
        next_cursor:
          type:
          - string
          - 'null'
          description: Null on the last page.
      required:
      - games
      - next_cursor
      additionalProperties: true
      description: Games, the most recently created first.
      examples:
      - games:
        - id: 0ak3vq7mzx2b5nw4hj6tdcyf
          game: go_fish
          status: playing
          version: 7
          seats:
          - kind: human
            name: Ada
          - kind: bot
            name: Bot
            level: normal
          turn: 0
          deadline: null
          created_at: '2027-01-02T03:04:05.678Z'
          updated_at: '2027-01-02T03:04:05.678Z'
          result: null
          rematch_id: null
        next_cursor: null
    AbortRequest:
      type: object
      properties: {}
      additionalProperties: false
      description: An abort needs no settings.
      examples:
      - {}
    BotStats:
      type: object
      properties:
        level:
          type: string
        played:
          type: integer
        won:
          type: integer
      required:
      - level
      - played
      - won
      additionalProperties: true
      description: A player's games with a bot of one level on another side.
      examples:
      - level: hard
        played: 4
        won: 1
    GameStats:
      type: object
      properties:
        game:
          type: string
        played:
          type: integer
        won:
          type: integer
          description: A shared win counts.
        resigned:
          type: integer
        best_score:
          type: integer
        mean_score:
          type: number
          description: Over all that were played.
        against_bots:
          type: array
          description: By the level's name.
          items:
            $ref: '#/components/schemas/BotStats'
      required:
      - against_bots
      - best_score
      - game
      - mean_score
      - played
      - resigned
      - won
      additionalProperties: true
      description: A player's games of one kind, rated or not, without aborted and abandoned ones.
      examples:
      - game: go_fish
        played: 12
        won: 7
        resigned: 1
        best_score: 10
        mean_score: 6.75
        against_bots:
        - level: hard
          played: 4
          won: 1
    PlayerRating:
      type: object
      properties:
        game:
          type: string
        pool:
          type: string
        rating:
          type: integer
          description: 'A cautious estimate of skill: three deviations below the likeliest. It starts
            from 1000.'
        deviation:
          type: number
          description: How uncertain the skill still is, in points of rating.
        games:
          type: integer
          description: How many rated games it rests on.
        rank:
          type: integer
          description: From 1. Equal ratings share a rank.
      required:
      - deviation
      - game
      - games
      - pool
      - rank
      - rating
      additionalProperties: true
      description: A player's standing in one pool of one game.
      examples:
      - game: go_fish
        pool: default
        rating: 1312
        deviation: 270.4
        games: 8
        rank: 41
    PlayerStats:
      type: object
      properties:
        games:
          type: array
          description: By the game's name.
          items:
            $ref: '#/components/schemas/GameStats'
        ratings:
          type: array
          description: By game, and then pool.
          items:
            $ref: '#/components/schemas/PlayerRating'
      required:
      - games
      - ratings
      additionalProperties: true
      description: What the archive knows of a player. Both lists are empty for an unknown one.
      examples:
      - games:
        - game: go_fish
          played: 12
          won: 7
          resigned: 1
          best_score: 10
          mean_score: 6.75
          against_bots:
          - level: hard
            played: 4
            won: 1
        ratings:
        - game: go_fish
          pool: default
          rating: 1312
          deviation: 270.4
          games: 8
          rank: 41
    LuckCount:
      type: object
      properties:
        got:
          type: integer
        expected:
          type: number
        percentile:
          type: number
          description: 'From 0 to 100: how often fair deals give fewer.'
      required:
      - expected
      - got
      - percentile
      additionalProperties: true
      description: What came from the deck, against what the cards left in it made likely.
      examples:
      - got: 41
        expected: 37.52
        percentile: 72.9
    LuckMeasure:
      type: object
      properties:
        got:
          type: integer
        expected:
          type: number
        percentile:
          type: number
          description: 'From 0 to 100: how often fair deals give fewer.'
        game:
          type: string
        name:
          type: string
        unusual:
          type: boolean
          description: Whether it stands out, allowing for the report's other measures.
        rivals:
          $ref: '#/components/schemas/LuckCount'
      required:
      - expected
      - game
      - got
      - name
      - percentile
      - rivals
      - unusual
      additionalProperties: true
      description: One measure of a player's luck. `rivals` is the same for all seats of the other sides.
      examples:
      - game: go_fish
        name: lucky_draws
        got: 33
        expected: 36.1
        percentile: 29.1
        unusual: false
        rivals:
          got: 41
          expected: 37.52
          percentile: 72.9
    LuckReport:
      type: object
      properties:
        games:
          type: integer
        measures:
          type: array
          description: Empty for an unknown player.
          items:
            $ref: '#/components/schemas/LuckMeasure'
        flagged:
          type: boolean
          description: Whether any measure is `unusual`. Fair deals flag about 1 player in 20.
        summary:
          type: string
          description: A sentence that the player can be shown.
      required:
      - flagged
      - games
      - measures
      - summary
      additionalProperties: true
      description: A player's cards across the archived games that were dealt and not stacked.
      examples:
      - games: 50
        measures:
        - game: go_fish
          name: lucky_draws
          got: 33
          expected: 36.1
          percentile: 29.1
          unusual: false
          rivals:
            got: 41
            expected: 37.52
            percentile: 72.9
        flagged: false
        summary: 'Over 50 games, this player''s cards were within ordinary luck: lucky draws (33 against
          36.1 expected).'
    RankedPlayer:
      type: object
      properties:
        rank:
          type: integer
          description: From 1. Equal ratings share a rank.
        name:
          type:
          - string
          - 'null'
          description: The last that the player had in a rated game of this pool.
        rating:
          type: integer
          description: 'A cautious estimate of skill: three deviations below the likeliest. It starts
            from 1000.'
        games:
          type: integer
          description: How many rated games it rests on.
        player_id:
          type: string
          description: Shown to the operator only.
        you:
          type: boolean
          description: Only on the line of the player who asks.
      required:
      - games
      - name
      - rank
      - rating
      additionalProperties: true
      description: A line of a leaderboard.
      examples:
      - rank: 41
        name: Ada
        rating: 1312
        games: 8
        player_id: example-ada
    Leaderboard:
      type: object
      properties:
        players:
          type: array
          description: Among equals, whoever was rated first comes first.
          items:
            $ref: '#/components/schemas/RankedPlayer'
        next_cursor:
          type:
          - string
          - 'null'
          description: Null on the last page.
      required:
      - next_cursor
      - players
      additionalProperties: true
      description: Players, the highest rating first.
      examples:
      - players:
        - rank: 41
          name: Ada
          rating: 1312
          games: 8
          player_id: example-ada
        next_cursor: null
    Health:
      type: object
      properties:
        status:
          type: string
      required:
      - status
      additionalProperties: true
      description: The process is well.
      examples:
      - status: ok
  responses:
    Problem400:
      description: 'Refused: `malformed_json`, `bad_request`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            malformed_json:
              value:
                type: urn:cardledger:problem:malformed_json
                title: Bad Request
                status: 400
                detail: The body is not valid JSON.
                code: malformed_json
            bad_request:
              value:
                type: urn:cardledger:problem:bad_request
                title: Bad Request
                status: 400
                detail: The request is not valid HTTP.
                code: bad_request
    Problem401:
      description: 'Refused: `unauthorized`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            unauthorized:
              value:
                type: urn:cardledger:problem:unauthorized
                title: Unauthorized
                status: 401
                detail: This token belongs to another game.
                code: unauthorized
    Problem403:
      description: 'Refused: `forbidden`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            forbidden:
              value:
                type: urn:cardledger:problem:forbidden
                title: Forbidden
                status: 403
                detail: This needs a seat's token.
                code: forbidden
    Problem404:
      description: 'Refused: `not_found`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            not_found:
              value:
                type: urn:cardledger:problem:not_found
                title: Not Found
                status: 404
                detail: There is no such game.
                code: not_found
    Problem405:
      description: 'Refused: `method_not_allowed`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            method_not_allowed:
              value:
                type: urn:cardledger:problem:method_not_allowed
                title: Method Not Allowed
                status: 405
                detail: This path does not take that method.
                code: method_not_allowed
    Problem409:
      description: 'Refused: `not_your_turn`, `version_conflict`, `game_not_started`, `game_already_started`,
        `game_over`, `game_not_finished`, `game_full`, `commitment_changed`, `already_seated`, `receipt_unavailable`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            not_your_turn:
              value:
                type: urn:cardledger:problem:not_your_turn
                title: Conflict
                status: 409
                detail: It is seat 1's turn.
                code: not_your_turn
            version_conflict:
              value:
                type: urn:cardledger:problem:version_conflict
                title: Conflict
                status: 409
                detail: The game is at version 8, not 7. Look again before moving.
                code: version_conflict
            game_not_started:
              value:
                type: urn:cardledger:problem:game_not_started
                title: Conflict
                status: 409
                detail: The game is still waiting for players.
                code: game_not_started
            game_already_started:
              value:
                type: urn:cardledger:problem:game_already_started
                title: Conflict
                status: 409
                detail: The cards have been dealt, so the seats are fixed.
                code: game_already_started
            game_over:
              value:
                type: urn:cardledger:problem:game_over
                title: Conflict
                status: 409
                detail: The game is over.
                code: game_over
            game_not_finished:
              value:
                type: urn:cardledger:problem:game_not_finished
                title: Conflict
                status: 409
                detail: The record shows hidden cards, so it waits for the end.
                code: game_not_finished
            game_full:
              value:
                type: urn:cardledger:problem:game_full
                title: Conflict
                status: 409
                detail: Seat 1 is taken.
                code: game_full
            commitment_changed:
              value:
                type: urn:cardledger:problem:commitment_changed
                title: Conflict
                status: 409
                detail: The rematch has another commitment now.
                code: commitment_changed
            already_seated:
              value:
                type: urn:cardledger:problem:already_seated
                title: Conflict
                status: 409
                detail: Your seat in the rematch was taken with other entropy.
                code: already_seated
            receipt_unavailable:
              value:
                type: urn:cardledger:problem:receipt_unavailable
                title: Conflict
                status: 409
                detail: This game was imported.
                code: receipt_unavailable
    Problem413:
      description: 'Refused: `body_too_large`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            body_too_large:
              value:
                type: urn:cardledger:problem:body_too_large
                title: Request Entity Too Large
                status: 413
                detail: The body is over 64 KiB.
                code: body_too_large
    Problem415:
      description: 'Refused: `unsupported_media_type`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            unsupported_media_type:
              value:
                type: urn:cardledger:problem:unsupported_media_type
                title: Unsupported Media Type
                status: 415
                detail: 'Send the body with `Content-Type: application/json`.'
                code: unsupported_media_type
    Problem422:
      description: 'Refused: `invalid_request`, `idempotency_mismatch`, `nothing_to_undo`, `game_too_long`,
        `invalid_record`, `too_many_follows`, `rank_not_held`, `rank_not_in_play`, `invalid_target`, `wrong_phase`,
        `must_undo`, `card_not_held`, `invalid_train_count`, `train_card_blocked`, `not_opened`, `pair_required`,
        `meld_too_small`, `meld_too_large`, `cannot_meld_threes`, `mixed_ranks`, `too_many_wilds`, `below_minimum`,
        `book_takes_no_wilds`, `no_pickups`, `must_keep_card`, `no_partner_to_ask`, `already_asked`, `books_required`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            invalid_request:
              value:
                type: urn:cardledger:problem:invalid_request
                title: Unprocessable Entity
                status: 422
                detail: 'seats: Must have 2 to 6 items.'
                code: invalid_request
                errors:
                - pointer: /seats
                  detail: 'seats: Must have 2 to 6 items.'
            idempotency_mismatch:
              value:
                type: urn:cardledger:problem:idempotency_mismatch
                title: Unprocessable Entity
                status: 422
                detail: This Idempotency-Key was used for a different request.
                code: idempotency_mismatch
            nothing_to_undo:
              value:
                type: urn:cardledger:problem:nothing_to_undo
                title: Unprocessable Entity
                status: 422
                detail: There is no move of this turn that you can take back.
                code: nothing_to_undo
            game_too_long:
              value:
                type: urn:cardledger:problem:game_too_long
                title: Unprocessable Entity
                status: 422
                detail: A review covers 10,000 entries, and this game has 10,412.
                code: game_too_long
            invalid_record:
              value:
                type: urn:cardledger:problem:invalid_record
                title: Unprocessable Entity
                status: 422
                detail: The record is false at entry 5. It follows the end of the game.
                code: invalid_record
            too_many_follows:
              value:
                type: urn:cardledger:problem:too_many_follows
                title: Unprocessable Entity
                status: 422
                detail: A socket follows at most 100 games. Unfollow one.
                code: too_many_follows
            rank_not_held:
              value:
                type: urn:cardledger:problem:rank_not_held
                title: Unprocessable Entity
                status: 422
                detail: You hold no 7s, so you can't ask for them.
                code: rank_not_held
            rank_not_in_play:
              value:
                type: urn:cardledger:problem:rank_not_in_play
                title: Unprocessable Entity
                status: 422
                detail: All the 7s are in books.
                code: rank_not_in_play
            invalid_target:
              value:
                type: urn:cardledger:problem:invalid_target
                title: Unprocessable Entity
                status: 422
                detail: 'Ask another player who has cards: seat 1 or 2.'
                code: invalid_target
            wrong_phase:
              value:
                type: urn:cardledger:problem:wrong_phase
                title: Unprocessable Entity
                status: 422
                detail: Start your turn by drawing or taking from the train.
                code: wrong_phase
            must_undo:
              value:
                type: urn:cardledger:problem:must_undo
                title: Unprocessable Entity
                status: 422
                detail: You have no card to discard and can't go out, so you must undo.
                code: must_undo
            card_not_held:
              value:
                type: urn:cardledger:problem:card_not_held
                title: Unprocessable Entity
                status: 422
                detail: You hold no king of hearts.
                code: card_not_held
            invalid_train_count:
              value:
                type: urn:cardledger:problem:invalid_train_count
                title: Unprocessable Entity
                status: 422
                detail: Say how many cards to take, from 1 to 4.
                code: invalid_train_count
            train_card_blocked:
              value:
                type: urn:cardledger:problem:train_card_blocked
                title: Unprocessable Entity
                status: 422
                detail: 'The 3 of spades can''t be claimed: only a natural card can.'
                code: train_card_blocked
            not_opened:
              value:
                type: urn:cardledger:problem:not_opened
                title: Unprocessable Entity
                status: 422
                detail: You must open before you can take from the train.
                code: not_opened
            pair_required:
              value:
                type: urn:cardledger:problem:pair_required
                title: Unprocessable Entity
                status: 422
                detail: To claim the 9 of hearts you must hold two natural 9s.
                code: pair_required
            meld_too_small:
              value:
                type: urn:cardledger:problem:meld_too_small
                title: Unprocessable Entity
                status: 422
                detail: A meld needs 3 cards, and your kings have 2.
                code: meld_too_small
            meld_too_large:
              value:
                type: urn:cardledger:problem:meld_too_large
                title: Unprocessable Entity
                status: 422
                detail: A book closes at 7, and your kings would have 8.
                code: meld_too_large
            cannot_meld_threes:
              value:
                type: urn:cardledger:problem:cannot_meld_threes
                title: Unprocessable Entity
                status: 422
                detail: Threes can't be melded.
                code: cannot_meld_threes
            mixed_ranks:
              value:
                type: urn:cardledger:problem:mixed_ranks
                title: Unprocessable Entity
                status: 422
                detail: The queen of hearts doesn't belong in a meld of kings.
                code: mixed_ranks
            too_many_wilds:
              value:
                type: urn:cardledger:problem:too_many_wilds
                title: Unprocessable Entity
                status: 422
                detail: Your queens would have 2 wilds, and with 2 natural cards may have 1.
                code: too_many_wilds
            below_minimum:
              value:
                type: urn:cardledger:problem:below_minimum
                title: Unprocessable Entity
                status: 422
                detail: Your opening is worth 45 points, and round 1 needs 50.
                code: below_minimum
            book_takes_no_wilds:
              value:
                type: urn:cardledger:problem:book_takes_no_wilds
                title: Unprocessable Entity
                status: 422
                detail: Your natural book of kings takes no wilds.
                code: book_takes_no_wilds
            no_pickups:
              value:
                type: urn:cardledger:problem:no_pickups
                title: Unprocessable Entity
                status: 422
                detail: In this game, nobody takes from the train.
                code: no_pickups
            must_keep_card:
              value:
                type: urn:cardledger:problem:must_keep_card
                title: Unprocessable Entity
                status: 422
                detail: You can't go out, so you must keep a card. Meld on, or undo.
                code: must_keep_card
            no_partner_to_ask:
              value:
                type: urn:cardledger:problem:no_partner_to_ask
                title: Unprocessable Entity
                status: 422
                detail: In this game, nobody asks before going out.
                code: no_partner_to_ask
            already_asked:
              value:
                type: urn:cardledger:problem:already_asked
                title: Unprocessable Entity
                status: 422
                detail: You have asked once in this turn.
                code: already_asked
            books_required:
              value:
                type: urn:cardledger:problem:books_required
                title: Unprocessable Entity
                status: 422
                detail: Your side needs its books before you can ask to go out.
                code: books_required
    Problem426:
      description: 'Refused: `upgrade_required`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            upgrade_required:
              value:
                type: urn:cardledger:problem:upgrade_required
                title: Upgrade Required
                status: 426
                detail: This is not a WebSocket handshake.
                code: upgrade_required
    Problem429:
      description: 'Refused: `rate_limited`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            rate_limited:
              value:
                type: urn:cardledger:problem:rate_limited
                title: Too Many Requests
                status: 429
                detail: This token has made too many requests.
                code: rate_limited
      headers:
        Retry-After:
          description: Seconds to wait.
          schema:
            type: integer
    Problem501:
      description: 'Refused: `database_needed`, `socket_unsupported`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            database_needed:
              value:
                type: urn:cardledger:problem:database_needed
                title: Not Implemented
                status: 501
                detail: This needs a database, and CARDLEDGER_DATABASE_URL is not set.
                code: database_needed
            socket_unsupported:
              value:
                type: urn:cardledger:problem:socket_unsupported
                title: Not Implemented
                status: 501
                detail: The socket needs `gunicorn -k gevent`.
                code: socket_unsupported
    Problem503:
      description: 'Refused: `storage_unavailable`, `too_many_listeners`, `hint_unavailable`, `signing_key_needed`,
        `review_unavailable`, `replay_unavailable`, `game_corrupt`.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          examples:
            storage_unavailable:
              value:
                type: urn:cardledger:problem:storage_unavailable
                title: Service Unavailable
                status: 503
                detail: The games' storage is not answering.
                code: storage_unavailable
            too_many_listeners:
              value:
                type: urn:cardledger:problem:too_many_listeners
                title: Service Unavailable
                status: 503
                detail: This server can take no more listeners.
                code: too_many_listeners
            hint_unavailable:
              value:
                type: urn:cardledger:problem:hint_unavailable
                title: Service Unavailable
                status: 503
                detail: No worker is free to give a hint.
                code: hint_unavailable
            signing_key_needed:
              value:
                type: urn:cardledger:problem:signing_key_needed
                title: Service Unavailable
                status: 503
                detail: This deployment's signing key is not in Redis.
                code: signing_key_needed
            review_unavailable:
              value:
                type: urn:cardledger:problem:review_unavailable
                title: Service Unavailable
                status: 503
                detail: No worker is free to review the game.
                code: review_unavailable
            replay_unavailable:
              value:
                type: urn:cardledger:problem:replay_unavailable
                title: Service Unavailable
                status: 503
                detail: This server is busy with other records.
                code: replay_unavailable
            game_corrupt:
              value:
                type: urn:cardledger:problem:game_corrupt
                title: Service Unavailable
                status: 503
                detail: This game's stored data is damaged and must be restored.
                code: game_corrupt
      headers:
        Retry-After:
          description: Seconds to wait.
          schema:
            type: integer
  parameters:
    IdempotencyKey:
      name: Idempotency-Key
      schema:
        type: string
        minLength: 1
        maxLength: 128
      description: Makes the request safe to repeat. It is scoped to the caller, and a guest's is a UUID.
      in: header
    IfNoneMatch:
      name: If-None-Match
      schema:
        type: string
      description: The `ETag` of the view that you hold.
      in: header
    LastEventId:
      name: Last-Event-ID
      schema:
        type: string
        pattern: ^[0-9]{0,9}$
      description: The `seq` of the last entry that you received.
      in: header
    AccessToken:
      name: access_token
      schema:
        type: string
      description: The credential, for `EventSource`.
      in: query
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: An API key, or a token.
