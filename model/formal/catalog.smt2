; The catalog contract for namespaces, the keyspace of tables and views, and staged tables, as a
; transition relation. Read after names.smt2. The last definition, `step`, is the whole of it;
; docs/internals/proofs.md says what is proved of it, and what is left out.

;;; The state

(declare-sort State 0)
(declare-sort Id 0)
; What a table or a view is defined as. Here it is only ever copied or replaced whole.
(declare-sort Content 0)
; A namespace is made by createNamespace, or implied by what is put in it. An implied one outlasts
; its content (lasting), goes with it (transient), or may do either (undecided).
(declare-datatype Standing ((absent) (created) (lasting) (transient) (undecided)))

(declare-fun standing (State Namespace) Standing)
(declare-fun table (State Namespace Name) Bool)
(declare-fun view (State Namespace Name) Bool)
(declare-fun id (State Namespace Name) Id)
(declare-fun table-content (State Namespace Name) Content)
(declare-fun view-content (State Namespace Name) Content)
; Every id that a table has ever had.
(declare-fun used (State) (Array Id Bool))

; What the client has staged for a name, and whether a write has been aimed at the name since.
(declare-datatype Staging ((unstaged) (creation) (replacement) (creation-or-replacement)))
(declare-fun staged (State Namespace Name) Staging)
(declare-fun staged-content (State Namespace Name) Content)
(declare-fun disturbed (State Namespace Name) Bool)

(define-fun namespace ((s State) (m Namespace)) Bool (distinct (standing s m) absent))
(define-fun taken ((s State) (m Namespace) (y Name)) Bool (or (table s m y) (view s m y)))
(define-fun child ((m Namespace) (k Namespace)) Bool (and (distinct m root) (= (parent m) k)))
(define-fun nested ((m Namespace)) Bool (and (distinct m root) (distinct (parent m) root)))
(define-fun has-namespaces ((s State) (m Namespace)) Bool
  (exists ((k Namespace)) (and (distinct k m) (within k m) (namespace s k))))
(define-fun has-content ((s State) (m Namespace)) Bool
  (or (has-namespaces s m) (exists ((y Name)) (taken s m y))))

;;; The call

(declare-datatype Op (
  (listNamespaces) (namespaceExists) (loadNamespaceMetadata) (createNamespace) (alterNamespace)
  (dropNamespace) (listTables) (listTableSummaries) (tableExists) (loadTable) (loadPastTable)
  (createTable) (createTableLike) (alterTable) (renameTable) (dropTable) (purgeTable)
  (invalidateTable) (listViews) (viewExists) (loadView) (createView) (replaceView)
  (createOrReplaceView) (renameView) (dropView) (invalidateView) (loadRelation)
  (listRelationSummaries) (stageCreate) (stageReplace) (stageCreateOrReplace)
  (commitStagedChanges) (abortStagedChanges)))

(declare-const op Op)
(declare-const n Namespace) (declare-const x Name)    ; what it names
(declare-const n2 Namespace) (declare-const x2 Name)  ; a rename's target, or createTableLike's source
(declare-const given Content)                         ; the definition that it writes
(declare-const cascade Bool)
(declare-const ignore Bool)                           ; Paimon's ignore_if_exists or _if_not_exists

(define-fun creates-table () Bool (or (= op createTable) (= op createTableLike)))
(define-fun creates-view () Bool (or (= op createView) (= op createOrReplaceView)))
(define-fun writes-view () Bool (or creates-view (= op replaceView)))
(define-fun drops-table () Bool (or (= op dropTable) (= op purgeTable)))
(define-fun renames () Bool (or (= op renameTable) (= op renameView)))
(define-fun stages () Bool (or (= op stageCreate) (= op stageReplace) (= op stageCreateOrReplace)))
(define-fun commits () Bool (= op commitStagedChanges))
(define-fun aborts () Bool (= op abortStagedChanges))
(define-fun staging-call () Bool (or stages commits aborts))
(define-fun places () Bool (or creates-table creates-view renames stages commits))
(define-fun lists-tables () Bool (or (= op listTables) (= op listTableSummaries)))
(define-fun lists () Bool
  (or (= op listNamespaces) lists-tables (= op listViews) (= op listRelationSummaries)))
(define-fun table-call () Bool
  (or lists-tables creates-table drops-table (= op tableExists) (= op loadTable)
      (= op loadPastTable) (= op alterTable) (= op renameTable) (= op invalidateTable)
      staging-call))
(define-fun view-call () Bool
  (or writes-view (= op listViews) (= op viewExists) (= op loadView) (= op renameView)
      (= op dropView) (= op invalidateView)))
(define-fun onto-itself () Bool (and (= n n2) (= x x2)))
; Where it puts something: the namespace that this needs, and the name in it.
(define-fun home () Namespace (ite renames n2 (ite (= op createNamespace) (parent n) n)))
(define-fun spot () Name (ite renames x2 x))
; It stages a table in that way, or commits one that was so staged. As nested `ite`s, this takes Z3
; seconds to read.
(define-fun staged-as ((s State) (way Staging)) Bool (or
  (and (= op stageCreate) (= way creation))
  (and (= op stageReplace) (= way replacement))
  (and (= op stageCreateOrReplace) (= way creation-or-replacement))
  (and commits (= way (staged s n x)))))
; A commit and an abort are methods of a staged table, so the client must have one.
(define-fun callable ((s State)) Bool (=> (or commits aborts) (distinct (staged s n x) unstaged)))

;;; The dialect, and the profile's choices for this operation

(declare-datatype Dialect ((spark) (paimon) (rest)))
(declare-datatype Fate ((refused) (ignored) (implied)))

(declare-const dialect Dialect)
(declare-const supported Bool)          ; the catalog has the operation
(declare-const if-missing Fate)         ; what it does when its namespace is missing
(declare-const home-lasts Bool)         ; the namespace that it implies outlasts its content
(declare-const ancestors-last Bool)     ; and so do those above that one
(declare-const creates-implied Bool)    ; a namespace that is merely implied can still be created
(declare-const nests Bool)              ; the catalog is known to have more than one level
(declare-const cascades Bool)
(declare-const moves Bool)              ; it renames across namespaces
(declare-const ignores-self-rename Bool)
(declare-const checks-late Bool)        ; it goes against advice in staging, as under a taken name

; What is assumed: names form a tree, the dialect has the call, and the choices are legal in it.
(define-fun premises () Bool (and
  (forall ((m Namespace)) (and (within m m) (within m root)))
  (forall ((m Namespace) (k Namespace)) (=> (and (within m k) (within k m)) (= m k)))
  (forall ((m Namespace) (k Namespace) (j Namespace))
    (=> (and (within m k) (within k j)) (within m j)))
  (forall ((k Namespace))
    (=> (distinct n root) (= (within (parent n) k) (and (within n k) (distinct n k)))))
  (or (distinct n root) (= op listNamespaces))
  (distinct n2 root)
  (=> cascade (= op dropNamespace))
  (=> staging-call (= dialect spark))
  (=> ignore (and (= dialect paimon)
                  (or (= op createNamespace) (= op dropNamespace) (= op createTable)
                      (= op dropTable) (= op renameTable))))
  (=> (= dialect paimon)
      (or (= op listNamespaces) (= op namespaceExists) (= op createNamespace) (= op dropNamespace)
          (= op listTables) (= op tableExists) (= op loadTable) (= op createTable)
          (= op renameTable) (= op dropTable)))
  (=> (= dialect rest)
      (and (not cascades) (or (= op createNamespace) (= if-missing refused))
           (distinct op listTableSummaries loadPastTable createTableLike invalidateTable
                     createOrReplaceView invalidateView loadRelation listRelationSummaries)))
  (=> (= if-missing implied) (or places (= op createNamespace) (= op alterNamespace)))
  (=> (= if-missing ignored)
      (or lists (= op loadNamespaceMetadata) (= op alterNamespace)
          (and (= op dropNamespace) (= dialect spark))))))

;;; The reply

(declare-datatype Answer (
  (ok) (yes) (no) (aTable) (aView)
  (NoSuchNamespace) (NamespaceAlreadyExists) (NonEmptyNamespace) (NoSuchTable) (TableAlreadyExists)
  (NoSuchView) (ViewAlreadyExists) (NoSuchFunction) (IllegalArgument) (Unsupported) (Other)))

; What a result carries. A new table gets `reply-id`, whether or not the reply shows it.
(declare-const reply-id Id)
(declare-const reply-content Content)
; A call that stages answers `yes`, or `no` if it gave null. Spark then loads the table, so it is
; there at once, with a definition that the text leaves open: `reply-content`.
(declare-const gave-null Bool)
(define-fun puts-table () Bool (or creates-table commits (and stages gave-null)))
(declare-fun listed-namespace (Namespace) Bool)
(declare-fun listed-table (Name) Bool)
(declare-fun listed-view (Name) Bool)

(define-fun error ((a Answer)) Bool
  (not (or (= a ok) (= a yes) (= a no) (= a aTable) (= a aView))))
; An error of that class. Paimon's page names no classes, so there any will do.
(define-fun says ((a Answer) (class Answer)) Bool (ite (= dialect paimon) (error a) (= a class)))
; An error that claims nothing about what exists.
(define-fun vague ((a Answer)) Bool (or (says a IllegalArgument) (= a Unsupported) (= a Other)))
; "Nothing of that kind is at n.x". REST has one status for all that is missing.
(define-fun not-found ((s State) (a Answer) (class Answer)) Bool
  (or (says a class)
      (and (= dialect rest)
           (ite (namespace s n)
                (and (taken s n x) (or (= a NoSuchTable) (= a NoSuchView) (= a NoSuchNamespace)))
                (= a NoSuchNamespace)))))
(define-fun not-dropped ((s State) (a Answer) (class Answer)) Bool
  (ite (= dialect spark) (= a no) (not-found s a class)))
(define-fun dropped ((a Answer)) Bool (= a (ite (= dialect spark) yes ok)))
(define-fun truth ((fact Bool)) Answer (ite fact yes no))

;;; Which answers are allowed

; Each clause below is labelled with the id of its rule. `why` picks one rule, or "" all of them.
(define-fun rule ((why String) (label String) (applies Bool) (answers Bool)) Bool
  (and (or (= why "") (= why label)) applies answers))

; A namespace below the top level that is not there: the catalog need not have that depth at all.
(define-fun too-deep ((s State) (m Namespace)) Bool (and (nested m) (not (namespace s m))))
(define-fun homeless ((s State)) Bool (and (not (namespace s home)) (= if-missing refused)))
; In Spark, NoSuchNamespace is optional, and a catalog is not held to its choice at an untried depth.
(define-fun reads-as-missing ((s State)) Bool
  (and (not (namespace s n)) (= if-missing refused) (or (= dialect rest) (not (nested n)))))
; The two reasons for which a staged table cannot have its name.
(define-fun name-taken ((s State)) Bool (or (view s n x) (and (staged-as s creation) (table s n x))))
(define-fun nothing-to-replace ((s State)) Bool (and (staged-as s replacement) (not (table s n x))))
; A table is staged at or below n.
(define-fun holds-staged ((s State)) Bool
  (exists ((m Namespace) (y Name)) (and (within m n) (distinct (staged s m y) unstaged))))

; The preconditions. One that fails stops the call, and the answer of any that fails is allowed.
(define-fun objection ((why String) (s State) (a Answer)) Bool
  (let ((there (namespace s n)) (T (table s n x)) (V (view s n x)) (free (not (taken s n x)))
        (T2 (table s n2 x2)) (V2 (view s n2 x2))
        (no-table (not-found s a NoSuchTable)) (no-view (not-found s a NoSuchView))
        (no-namespace (says a NoSuchNamespace))
        (no-target (ite (= dialect rest)
                        (or (= a NoSuchNamespace) (= a (ite (= op renameView) NoSuchView NoSuchTable)))
                        (error a))))
  (or
    (rule why "namespace.create-existing" (and (= op createNamespace) there (not ignore)
        (not (and creates-implied (distinct (standing s n) created) (has-content s n))))
      (says a NamespaceAlreadyExists))
    (rule why "namespace.create-missing-parent" (and (= op createNamespace) (homeless s))
      (and (error a) (distinct a NamespaceAlreadyExists)))
    (rule why "namespace.list-missing" (and (= op listNamespaces) (reads-as-missing s)) no-namespace)
    (rule why "namespace.load-missing" (and (= op loadNamespaceMetadata) (reads-as-missing s)) no-namespace)
    (rule why "namespace.alter-missing" (and (= op alterNamespace) (not there) (distinct if-missing implied))
      (ite (= if-missing ignored) (= a ok) no-namespace))
    (rule why "namespace.drop-missing" (and (= op dropNamespace) (not there) (not ignore))
      (ite (and (= dialect spark) (not (reads-as-missing s))) (= a no) no-namespace))
    (rule why "namespace.drop-non-empty" (and (= op dropNamespace) (not cascade) (has-content s n))
      (says a NonEmptyNamespace))

    (rule why "table.list-missing-namespace" (and lists-tables (reads-as-missing s)) no-namespace)
    (rule why "table.load-missing" (and (= op loadTable) free) no-table)
    (rule why "history.missing-table" (and (= op loadPastTable) free) no-table)
    (rule why "alter.missing-table" (and (= op alterTable) free) no-table)
    (rule why "table.create-existing" (and creates-table T (not ignore)) (says a TableAlreadyExists))
    (rule why "table.create-missing-namespace" (and creates-table (homeless s)) no-namespace)
    (rule why "table.drop-missing" (and (= op dropTable) free (not ignore)) (not-dropped s a NoSuchTable))
    (rule why "table.purge-missing" (and (= op purgeTable) free) (not-dropped s a NoSuchTable))
    (rule why "table.rename-missing" (and (= op renameTable) free (not ignore)) no-table)
    (rule why "table.rename-onto-existing" (and (= op renameTable) T2 (not onto-itself))
      (says a TableAlreadyExists))
    (rule why "table.rename-onto-itself" (and (= op renameTable) T onto-itself)
      (ite ignores-self-rename (= a ok) (or (= a TableAlreadyExists) (vague a))))
    (rule why "table.rename-missing-namespace" (and (= op renameTable) (homeless s)) no-target)

    (rule why "view.list-missing-namespace" (and (= op listViews) (reads-as-missing s)) no-namespace)
    (rule why "view.load-missing" (and (= op loadView) free) no-view)
    (rule why "view.create-existing" (and (= op createView) V) (= a ViewAlreadyExists))
    (rule why "view.create-missing-namespace" (and creates-view (homeless s)) no-namespace)
    (rule why "view.replace-missing" (and (= op replaceView) free) no-view)
    (rule why "view.drop-missing" (and (= op dropView) free) (not-dropped s a NoSuchView))
    (rule why "view.rename-missing" (and (= op renameView) free) no-view)
    (rule why "view.rename-onto-existing" (and (= op renameView) V2 (not onto-itself))
      (= a ViewAlreadyExists))
    (rule why "view.rename-onto-itself" (and (= op renameView) V onto-itself)
      (ite ignores-self-rename (= a ok) (or (= a ViewAlreadyExists) (vague a))))
    (rule why "view.rename-missing-namespace" (and (= op renameView) (homeless s)) no-target)

    ; RelationCatalog's "active rejection".
    (rule why "relation.create-table-over-view" (and creates-table V) (says a TableAlreadyExists))
    (rule why "relation.rename-table-over-view" (and (= op renameTable) V2) (says a TableAlreadyExists))
    (rule why "relation.create-view-over-table" (and (= op createView) T) (= a ViewAlreadyExists))
    (rule why "relation.create-or-replace-view-over-table" (and (= op createOrReplaceView) T)
      (= a ViewAlreadyExists))
    (rule why "relation.rename-view-over-table" (and (= op renameView) T2) (= a ViewAlreadyExists))
    (rule why "relation.replace-view-on-table" (and (= op replaceView) T) no-view)
    ; Its "passive filtering".
    (rule why "relation.load-table-on-view" (and (= op loadTable) V) no-table)
    (rule why "relation.time-travel-on-view" (and (= op loadPastTable) V) no-table)
    (rule why "relation.alter-table-on-view" (and (= op alterTable) V) no-table)
    (rule why "relation.drop-table-on-view" (and drops-table V) (not-dropped s a NoSuchTable))
    (rule why "relation.rename-table-from-view" (and (= op renameTable) V) no-table)
    (rule why "relation.load-view-on-table" (and (= op loadView) T) no-view)
    (rule why "relation.drop-view-on-table" (and (= op dropView) T) (not-dropped s a NoSuchView))
    (rule why "relation.rename-view-from-table" (and (= op renameView) T) no-view)
    (rule why "relation.load-missing" (and (= op loadRelation) free) no-table)
    (rule why "relation.summaries" (and (= op listRelationSummaries) (reads-as-missing s)) no-namespace)

    ; A commit declares no exception, so any will do.
    (rule why "staging.create-existing" (and (= op stageCreate) (name-taken s) (not checks-late))
      (= a TableAlreadyExists))
    (rule why "staging.name-taken" (and commits (name-taken s)) (error a))
    (rule why "staging.replace-missing" (and commits (nothing-to-replace s)) (error a))
    (rule why "table.create-missing-namespace" (and commits (homeless s)) (error a))

    (rule why "paimon.ignore-if-exists"
      (and ignore (or (and (= op createNamespace) there) (and (= op createTable) T))) (= a ok))
    (rule why "paimon.ignore-if-not-exists"
      (and ignore (or (and (= op dropNamespace) (not there))
                      (and (or (= op dropTable) (= op renameTable)) free)))
      (= a ok)))))

(define-fun blocked ((s State)) Bool (exists ((a Answer)) (objection "" s a)))

; The answer of a call that does its work.
(define-fun success ((why String) (s State) (a Answer)) Bool
  (let ((table-or-null (or (= a ok) (and (= a aTable) (distinct dialect paimon)))))
  (or
    (rule why "namespace.list" (= op listNamespaces) (= a ok))
    (rule why "namespace.exists" (= op namespaceExists) (= a (truth (namespace s n))))
    (rule why "namespace.load" (= op loadNamespaceMetadata) (= a ok))
    (rule why "namespace.create" (= op createNamespace) (= a ok))
    (rule why "namespace.alter" (= op alterNamespace) (= a ok))
    (rule why "namespace.drop" (and (= op dropNamespace) (not (has-content s n))) (dropped a))
    (rule why "namespace.drop-cascade" (and (= op dropNamespace) (has-content s n)) (dropped a))
    (rule why "table.list" (= op listTables) (= a ok))
    (rule why "table.summaries" (= op listTableSummaries) (= a ok))
    (rule why "table.exists" (= op tableExists) (= a (truth (table s n x))))
    (rule why "table.load" (= op loadTable) (= a aTable))
    (rule why "history.load-version" (= op loadPastTable) (= a aTable))
    (rule why "table.create" (= op createTable) table-or-null)
    (rule why "table.create-like" (= op createTableLike) table-or-null)
    (rule why "alter.in-order" (= op alterTable) table-or-null)
    (rule why "table.rename" (and (= op renameTable) (= n n2)) (= a ok))
    (rule why "table.rename-across-namespaces" (and (= op renameTable) (distinct n n2)) (= a ok))
    (rule why "table.drop" (= op dropTable) (dropped a))
    (rule why "table.purge" (= op purgeTable) (dropped a))
    (rule why "table.invalidate" (= op invalidateTable) (= a ok))
    (rule why "view.list" (= op listViews) (= a ok))
    (rule why "view.exists" (= op viewExists) (= a (truth (view s n x))))
    (rule why "view.load" (= op loadView) (= a aView))
    (rule why "view.create" (= op createView) (= a aView))
    (rule why "view.replace" (= op replaceView) (= a aView))
    (rule why "view.create-or-replace" (= op createOrReplaceView) (= a aView))
    (rule why "view.rename" (and (= op renameView) (= n n2)) (= a ok))
    (rule why "view.rename-across-namespaces" (and (= op renameView) (distinct n n2)) (= a ok))
    (rule why "view.drop" (= op dropView) (dropped a))
    (rule why "view.invalidate" (= op invalidateView) (= a ok))
    (rule why "relation.load" (= op loadRelation) (= a (ite (table s n x) aTable aView)))
    (rule why "relation.summaries" (= op listRelationSummaries) (= a ok))
    (rule why "staging.invisible" stages
      (or (= a yes) (and (= a no) (not (name-taken s)) (not (nothing-to-replace s)))))
    (rule why "staging.commit" commits (= a ok))
    (rule why "staging.abort" aborts (= a ok)))))

; What a catalog may decline, whether or not a precondition fails. These accuse no one, so no rule
; stands behind them.
(define-fun declined ((s State) (a Answer)) Bool (or
  ; What it has chosen to go without. Only TableCatalog names the error for a move.
  (and (or (not supported) (and cascade (not cascades))) (= a Unsupported))
  (and renames (distinct n n2) (not moves) (ite (= op renameTable) (says a Unsupported) (vague a)))
  (and renames onto-itself (not ignores-self-rename) (vague a))
  ; A creation in a missing namespace, for which Spark makes the error optional.
  (and (= dialect spark) (or (= a IllegalArgument) (= a Other))
       (or (and (or creates-table creates-view) (homeless s))
           (and stages checks-late (not (namespace s n)))))
  ; A depth.
  (and (or (too-deep s n) (and renames (too-deep s n2)))
       (or (vague a) (= a NoSuchNamespace) (= a NoSuchTable) (= a NoSuchView)))
  (and places (nested home) (not (taken s home spot)) (vague a))
  (and (= op listNamespaces) (distinct n root) (not (has-namespaces s n))
       (or (= a Unsupported) (and (not nests) (or (vague a) (= a NoSuchNamespace)))))
  ; A change, a copy, or the past.
  (and (= op alterNamespace) (vague a))
  (and (= op alterTable) (vague a) (or (distinct a Other) (= dialect rest)))
  (and (= op createTableLike) (ite (table s n2 x2) (vague a) (error a)))
  (and (= op loadPastTable) (ite (table s n x) (error a) (and (vague a) (distinct a Other))))
  ; To stage what could not be committed now, and to go on after another write.
  (and stages (or (and (name-taken s) (error a) (=> (= op stageCreate) (= a TableAlreadyExists)))
                  (and (nothing-to-replace s) (= a NoSuchTable))
                  (and (not (namespace s n)) (= a NoSuchNamespace))))
  (and (or commits aborts) (disturbed s n x) (error a))
  ; To drop a namespace in which the writers of a staged table may have left files.
  (and (= op dropNamespace) (namespace s n) (holds-staged s) (or (vague a) (= a NonEmptyNamespace)))
  ; An undecided namespace may have been created in the catalog's eyes.
  (and (= op createNamespace) (= (standing s n) undecided) (not ignore)
       (says a NamespaceAlreadyExists))))

(define-fun works ((s State) (a Answer)) Bool (and (not (blocked s)) (success "" s a)))
(define-fun allowed ((s State) (a Answer)) Bool (or (works s a) (objection "" s a) (declined s a)))

; A result tells the truth.
(define-fun truthful ((s State) (a Answer)) Bool (and
  (=> stages (= gave-null (= a no)))
  ; A table that replaces another may keep its id.
  (=> puts-table (or (not (select (used s) reply-id)) (and (table s n x) (= reply-id (id s n x)))))
  (=> (and (= a aTable) (not creates-table)) (= reply-id (id s n x)))
  (=> (and (= a aTable) (distinct op loadPastTable))
      (= reply-content (ite (or creates-table (= op alterTable)) given (table-content s n x))))
  (=> (= a aView) (= reply-content (ite writes-view given (view-content s n x))))
  (=> lists (and
    (forall ((m Namespace))
      (= (listed-namespace m) (and (= op listNamespaces) (child m n) (namespace s m))))
    (forall ((y Name)) (and
      (= (listed-table y) (and (or lists-tables (= op listRelationSummaries)) (table s n y)))
      (= (listed-view y) (and (or (= op listViews) (= op listRelationSummaries)) (view s n y)))))))))

;;; The effect of a call that does its work. A table call looks at no view here, nor the reverse.

(define-fun named ((m Namespace) (y Name)) Bool (and (= m n) (= y x)))
(define-fun target ((m Namespace) (y Name)) Bool (and (= m home) (= y spot)))
(define-fun swept ((m Namespace)) Bool (and (= op dropNamespace) (within m n)))

(define-fun table-after ((s State) (m Namespace) (y Name)) Bool
  (or (and (or puts-table (= op renameTable)) (target m y))
      (and (table s m y) (not (swept m))
           (not (and (or drops-table (= op renameTable)) (named m y))))))
(define-fun view-after ((s State) (m Namespace) (y Name)) Bool
  (or (and (or writes-view (= op renameView)) (target m y))
      (and (view s m y) (not (swept m))
           (not (and (or (= op dropView) (= op renameView)) (named m y))))))
(define-fun id-after ((s State) (m Namespace) (y Name)) Id
  (ite (and puts-table (target m y)) reply-id
  (ite (and (= op renameTable) (target m y)) (id s n x) (id s m y))))
(define-fun table-content-after ((s State) (m Namespace) (y Name)) Content
  (ite (and (or creates-table (= op alterTable)) (target m y)) given
  (ite (and puts-table (target m y)) (ite commits (staged-content s n x) reply-content)
  (ite (and (= op renameTable) (target m y)) (table-content s n x) (table-content s m y)))))
(define-fun view-content-after ((s State) (m Namespace) (y Name)) Content
  (ite (and writes-view (target m y)) given
  (ite (and (= op renameView) (target m y)) (view-content s n x) (view-content s m y))))

; A namespace above what was removed goes too, if nothing in it or under it is there to stay. The
; undecided ones that stay are those that `w` has.
(define-fun vanishes ((s State) (w State) (m Namespace)) Bool (and
  (or drops-table renames (= op dropView) (= op dropNamespace) (and aborts (namespace s n)))
  (within n m)
  (forall ((k Namespace)) (=> (and (within k m) (namespace s k) (not (swept k))) (and
    (within n k)
    (or (= (standing s k) transient) (and (= (standing s k) undecided) (not (namespace w k))))
    (forall ((y Name)) (not (or (table-after s k y) (view-after s k y)))))))))

; Staging may imply a missing namespace, and does if `w` has it. No choice says whether that lasts.
(define-fun standing-after ((s State) (w State) (m Namespace)) Standing
  (let ((was (standing s m))
        (needed (and (within home m)
                     (ite (and stages (not gave-null)) (and (not (namespace s n)) (namespace w n))
                          (or places (and (or (= op createNamespace) (= op alterNamespace))
                                          (not (namespace s n)))))))
        (lifetime (ite (and stages (= m home)) undecided
                  (ite (ite (= m home) home-lasts ancestors-last) lasting transient))))
  (ite (swept m) absent
  (ite (or (= was created) (and (= op createNamespace) (= m n))) created
  (ite (and (= op alterNamespace) (= m n)) undecided
  (ite needed (ite (or (= was absent) (= was lifetime)) lifetime undecided)
  (ite (vanishes s w m) absent was)))))))

; This spells `t` out in full, given `s` and `w`.
(define-fun becomes ((s State) (w State) (t State)) Bool (and
  (forall ((m Namespace)) (= (standing t m) (standing-after s w m)))
  (forall ((m Namespace) (y Name)) (and
    (= (table t m y) (table-after s m y))
    (= (view t m y) (view-after s m y))
    (=> (table t m y) (and (= (id t m y) (id-after s m y))
                           (= (table-content t m y) (table-content-after s m y))))
    (=> (view t m y) (= (view-content t m y) (view-content-after s m y)))))))

(define-fun same-table ((s State) (t State) (m Namespace) (y Name)) Bool
  (and (= (table s m y) (table t m y))
       (=> (table s m y) (and (= (id s m y) (id t m y))
                              (= (table-content s m y) (table-content t m y))))))
(define-fun same-view ((s State) (t State) (m Namespace) (y Name)) Bool
  (and (= (view s m y) (view t m y))
       (=> (view s m y) (= (view-content s m y) (view-content t m y)))))
(define-fun same-namespaces ((s State) (t State)) Bool
  (forall ((m Namespace)) (= (standing s m) (standing t m))))
(define-fun same-tables ((s State) (t State)) Bool
  (forall ((m Namespace) (y Name)) (same-table s t m y)))
(define-fun same-views ((s State) (t State)) Bool
  (forall ((m Namespace) (y Name)) (same-view s t m y)))
(define-fun same ((s State) (t State)) Bool
  (and (same-namespaces s t) (same-tables s t) (same-views s t)))

;;; What becomes of the staged tables

(define-fun aimed-at ((m Namespace) (y Name)) Bool
  (or (swept m)
      (and (or places writes-view drops-table aborts (= op alterTable) (= op dropView))
           (or (named m y) (target m y)))))
(define-fun still-staged ((s State) (t State) (m Namespace) (y Name)) Bool
  (and (= (staged t m y) (staged s m y))
       (=> (distinct (staged s m y) unstaged) (= (staged-content t m y) (staged-content s m y)))))

(define-fun restaged ((s State) (a Answer) (t State)) Bool
  (forall ((m Namespace) (y Name))
    (ite (and staging-call (named m y) (not (error a)))
         (ite (= a yes)
              (and (staged-as s (staged t m y)) (= (staged-content t m y) given) (not (disturbed t m y)))
              (= (staged t m y) unstaged))
         (and (still-staged s t m y)
              (=> (distinct (staged s m y) unstaged)
                  (= (disturbed t m y) (or (disturbed s m y) (aimed-at m y))))))))

;;; The transition relation

(define-fun may-reply ((s State) (a Answer)) Bool
  (and (allowed s a) (=> (works s a) (truthful s a))))
; All of a step that a client can read. The C++ judge is compared with this, and with `restaged`.
(define-fun transition ((s State) (a Answer) (t State)) Bool
  (and (may-reply s a) (ite (works s a) (becomes s t t) (same s t))))
(define-fun step ((s State) (a Answer) (t State)) Bool
  (and (transition s a t) (restaged s a t)
       (= (used t) (ite (and puts-table (works s a)) (store (used s) reply-id true) (used s)))))
