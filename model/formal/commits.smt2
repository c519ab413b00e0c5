; Iceberg's commits and transactions, as a transition relation, after the REST and table
; specifications. Read after commit_ids.smt2. The last definition, `step`, is the whole of it;
; docs/internals/proofs.md says what is proved of it, and what is left out.

;;; The state

(declare-sort State 0)
(declare-datatype Link ((none) (link (linked Snapshot))))

; Whether the table lists the snapshot. The parent of one that it does not list has no meaning.
(declare-fun kept (State Table Snapshot) Bool)
(declare-fun parent (State Table Snapshot) Link)
; Where a branch points; `none` if the table has no such branch.
(declare-fun head (State Table Branch) Link)
(declare-fun current-schema (State Table) Schema)
; No update here adds or removes a schema.
(declare-fun has-schema (Table Schema) Bool)

(define-fun same-table ((s State) (z State) (t Table)) Bool (and
  (forall ((p Snapshot)) (and (= (kept z t p) (kept s t p))
                              (=> (kept s t p) (= (parent z t p) (parent s t p)))))
  (forall ((b Branch)) (= (head z t b) (head s t b)))
  (= (current-schema z t) (current-schema s t))))

;;; The request

; It has one commit for each table that it touches: updateTable touches one, and commitTransaction
; any number.
(declare-sort Request 0)
(declare-fun touches (Request Table) Bool)

; The requirements. To expect `none` is to require that there is no such branch.
(declare-fun asserts-head (Request Table Branch) Bool)    ; assert-ref-snapshot-id
(declare-fun expected-head (Request Table Branch) Link)
(declare-fun asserts-schema (Request Table) Bool)         ; assert-current-schema-id
(declare-fun expected-schema (Request Table) Schema)

; The updates, which come in this order.
(declare-fun adds (Request Table Snapshot) Bool)          ; add-snapshot
(declare-fun new-parent (Request Table Snapshot) Link)
(declare-fun moves (Request Table Branch) Bool)           ; set-snapshot-ref
(declare-fun new-head (Request Table Branch) Snapshot)
(declare-fun removes (Request Table Snapshot) Bool)       ; remove-snapshots
(declare-fun sets-schema (Request Table) Bool)            ; set-current-schema
(declare-fun new-schema (Request Table) Schema)

;;; What a commit makes of its table

(define-fun kept-or-added ((s State) (r Request) (t Table) (p Snapshot)) Bool
  (or (kept s t p) (adds r t p)))
(define-fun moved-head ((s State) (r Request) (t Table) (b Branch)) Link
  (ite (moves r t b) (link (new-head r t b)) (head s t b)))
; A branch cannot outlast the snapshot that it points at.
(define-fun loses-head ((s State) (r Request) (t Table) (b Branch)) Bool
  (exists ((p Snapshot)) (and (removes r t p) (= (moved-head s r t b) (link p)))))

(define-fun updated ((s State) (r Request) (z State) (t Table)) Bool (and
  (forall ((p Snapshot)) (and
    (= (kept z t p) (and (kept-or-added s r t p) (not (removes r t p))))
    (=> (kept z t p) (= (parent z t p) (ite (adds r t p) (new-parent r t p) (parent s t p))))))
  (forall ((b Branch)) (= (head z t b) (ite (loses-head s r t b) none (moved-head s r t b))))
  (= (current-schema z t) (ite (sets-schema r t) (new-schema r t) (current-schema s t)))))

;;; The grounds for refusing it

; rest.commit-requirement: a requirement is false of the table as it is before any update.
(define-fun stale ((s State) (r Request) (t Table)) Bool (or
  (exists ((b Branch)) (and (asserts-head r t b) (distinct (head s t b) (expected-head r t b))))
  (and (asserts-schema r t) (distinct (current-schema s t) (expected-schema r t)))))

; commit.invalid: two snapshots would share an id, or an id would name nothing.
(define-fun ill-formed ((s State) (r Request) (t Table)) Bool (or
  (exists ((p Snapshot)) (and (adds r t p) (kept s t p)))
  (exists ((b Branch)) (and (moves r t b) (not (loses-head s r t b))
                            (not (kept-or-added s r t (new-head r t b)))))
  (and (sets-schema r t) (not (has-schema t (new-schema r t))))))

; may.refuse-commit: neither text says whether a catalog must take a snapshot whose parent it lacks,
; the removal of a snapshot that it lacks or that a branch points at, or a commit with no update.
(define-fun unsettled ((s State) (r Request) (t Table)) Bool (or
  (exists ((p Snapshot) (q Snapshot))
    (and (adds r t p) (= (new-parent r t p) (link q)) (not (kept-or-added s r t q))))
  (exists ((p Snapshot)) (and (removes r t p) (not (kept-or-added s r t p))))
  (exists ((b Branch)) (loses-head s r t b))
  (not (or (exists ((p Snapshot)) (or (adds r t p) (removes r t p)))
           (exists ((b Branch)) (moves r t b))
           (sets-schema r t)))))

;;; The step

; 200 or 204, 409, and 400.
(declare-datatype Answer ((success) (conflict) (invalid)))
; commit.valid-refused: whether the catalog goes against the advice to take every sound commit.
(declare-const declines Bool)

(define-fun some-stale ((s State) (r Request)) Bool
  (exists ((t Table)) (and (touches r t) (stale s r t))))
(define-fun some-ill-formed ((s State) (r Request)) Bool
  (exists ((t Table)) (and (touches r t) (ill-formed s r t))))
(define-fun some-unsettled ((s State) (r Request)) Bool
  (exists ((t Table)) (and (touches r t) (unsettled s r t))))

; Only a false requirement has a status of its own. Where several grounds apply, any may be given.
(define-fun allowed ((s State) (r Request) (a Answer)) Bool (or
  (and (= a success) (not (some-stale s r)) (not (some-ill-formed s r)))
  (and (= a conflict) (some-stale s r))
  (and (distinct a success) (or (some-ill-formed s r) (some-unsettled s r)))
  (and (= a invalid) declines (not (some-stale s r)))))

; commit.applies, commit.all-or-nothing and commit.transaction.
(define-fun takes-effect ((s State) (r Request) (a Answer) (t Table)) Bool
  (and (touches r t) (= a success)))

(define-fun step ((s State) (r Request) (a Answer) (z State)) Bool (and
  (allowed s r a)
  (forall ((t Table)) (ite (takes-effect s r a t) (updated s r z t) (same-table s z t)))))
