// The themes of the zoo. Each is one file, which puts its specimens on the shelf.
#pragma once

#include "catspec/impls/faulty/shelf.h"

namespace catspec::faulty {

// In bugs/.
void addBatchBugs(Shelf& shelf);
void addChangeBugs(Shelf& shelf);
void addDefinitionBugs(Shelf& shelf);
void addFailureBugs(Shelf& shelf);
void addHistoryBugs(Shelf& shelf);
void addNamespaceBugs(Shelf& shelf);
void addPaimonBugs(Shelf& shelf);
void addPluginBugs(Shelf& shelf);
void addRelationBugs(Shelf& shelf);
void addRenameBugs(Shelf& shelf);
void addScanBugs(Shelf& shelf);
void addTableBugs(Shelf& shelf);
void addViewBugs(Shelf& shelf);

// In bugs/held_out_*.cpp. Whoever tunes the generator should not read these.
void addHeldOutBatchBugs(Shelf& shelf);
void addHeldOutChangeBugs(Shelf& shelf);
void addHeldOutFieldBugs(Shelf& shelf);
void addHeldOutListingBugs(Shelf& shelf);
void addHeldOutNamespaceBugs(Shelf& shelf);
void addHeldOutPaimonBugs(Shelf& shelf);
void addHeldOutPaimonLayoutBugs(Shelf& shelf);
void addHeldOutReplacementBugs(Shelf& shelf);
void addHeldOutStorageBugs(Shelf& shelf);
void addHeldOutTableBugs(Shelf& shelf);
void addHeldOutViewBugs(Shelf& shelf);

// In legal/.
void addDefinitionOddities(Shelf& shelf);
void addHierarchyOddities(Shelf& shelf);
void addInterfaceOddities(Shelf& shelf);
void addPaimonOddities(Shelf& shelf);
void addReplyOddities(Shelf& shelf);
void addSpellingOddities(Shelf& shelf);

// In legal/held_out_policies.cpp, which whoever tunes the judge should not read.
void addHeldOutPaimonOddities(Shelf& shelf);
void addHeldOutPolicyOddities(Shelf& shelf);

// In racing/ and crashing/, each with its legal counterparts.
void addCaches(Shelf& shelf);
void addCrashes(Shelf& shelf);
void addRaces(Shelf& shelf);

}  // namespace catspec::faulty
