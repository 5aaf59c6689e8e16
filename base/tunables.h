/* Every amount and share of work that was chosen by experiment, with what it is for. A change here
 * alters what is found by default, never whether an answer is right. What one step of a loop costs
 * is a measurement, and stays beside that loop. */
#ifndef BASE_TUNABLES_H
#define BASE_TUNABLES_H

#include "base/budget.h"

/* The work of about so many milliseconds. */
#define WORK_MS(count) (WORK_PER_SECOND / 1000 * (count))

/* clang-format off */

/* One goal: search/algorithm/portfolio.c and race.c */
#define WORK_FIRST_ATTEMPT        WORK_MS(1)     /* easy tasks end before any preparing */
#define WORK_PRUNING              WORK_MS(1000)  /* pairs of facts grow quadratically */
#define WORK_SHORTEST_TURN        WORK_MS(1)     /* switching searches must stay cheap */
#define WORK_EAGER_PATTERNS       WORK_MS(200)   /* until then patterns get double work */
#define WORK_GREEDY_HEAD_START    WORK_MS(100)   /* an early plan saves A*'s last layer */
#define WORK_SHORTENING           WORK_MS(100)   /* to drop needless steps of a plan */
#define WORK_BETWEEN_REPORTS      WORK_MS(200)   /* of progress, slow enough to read */
#define WORK_FIRST_PATTERNS       WORK_MS(50)    /* small patterns guide the next ones */
#define WORK_MORE_PATTERNS        WORK_MS(500)   /* for --heuristic pdb, made just once */
#define WORK_FIRST_CARTESIAN      WORK_MS(15)    /* of a round; with less they are too coarse */
#define CARTESIAN_RETRIAL_GROWTH  8              /* if they failed, skip a round */
#define PERCENT_CARTESIAN_GAIN    5              /* in the estimate, to be worth their lookups */
#define WORK_INVARIANTS           WORK_MS(20)    /* at least; more for a larger domain */

/* Shares: the least that a search gets, as one part in so many of the others' work */
#define PATTERN_SHARE             3              /* databases can leap ahead as they grow */
#define LANDMARK_SHARE            12             /* LM-cut seldom catches up */
#define GREEDY_SHARE              12             /* it gives only an upper bound */
#define DIVE_SHARE                4              /* only in tasks that are like tours */
#define PRUNING_SHARE             4              /* of what is left; the rest is to search */

/* Shares in the search for any plan, in percent of the usual greedy search's work */
#define PERCENT_BOLD              40             /* lookahead crosses long plateaus */
#define PERCENT_LIGHT             40             /* cheap estimates suit large tasks */
#define PERCENT_REFUTING          4              /* most tasks have a plan */
#define PERCENT_RACING            12             /* A* finds what a relaxation hides */
#define PERCENT_LIGHT_IN_DOUBT    50             /* for a goal that a sweep has missed */
#define PERCENT_REFUTING_IN_DOUBT 250            /* such goals mostly have no plan */

/* Many goals: search/algorithm/many.c. All but the first two are multiplied by --effort. */
#define WORK_SWEEP_TURN           WORK_MS(20)    /* then it is asked whether it pays */
#define WORK_FIRST_SEARCH         WORK_MS(10)    /* for a goal, besides preparing it */
#define WORK_FIRST_SWEEP          WORK_MS(5000)  /* it answers most goals at once */
#define WORK_SWEEP_PATIENCE       WORK_MS(500)   /* while the frontier hardly grows */
#define WORK_FIRST_PASS           WORK_MS(20000) /* each goal should get one search */
#define WORK_SECOND_SWEEP_A_GOAL  WORK_MS(125)   /* few goals are not worth a long one */
#define WORK_SECOND_SWEEP         WORK_MS(2000)  /* to exhaust what open goals depend on */
#define WORK_DECIDING             WORK_MS(1500)  /* later passes seldom decide more */
#define WORK_INSISTING            WORK_MS(5000)  /* on the goals that matter most */
#define WORK_PROVING              WORK_MS(1000)  /* twice; a plan is usable unproved */
#define WORK_NAMED_EACH           WORK_MS(1000)  /* for a goal, with a named method */
#define WORK_NAMED_SHARED         WORK_MS(60000) /* on top, divided among the goals */

/* Compiling and checking a model */
#define WORK_SURVEY               WORK_MS(10)    /* a look for faults before compiling */
#define WORK_SURVEY_FOR_EXPORT    WORK_MS(100)   /* a task that leaves us gets no replay */
#define WORK_FINDING_VALUES       WORK_MS(250)   /* values that occur make small tables */
#define WORK_CHECK                WORK_MS(3000)  /* to explore, and again to plan */
#define BYTES_EXPLORED            300000000      /* then it goes on only if it may end */
#define FRONTIER_WASTEFUL         10             /* waiting states for each visited: stop sooner */

/* Reaching targets and making suites */
#define EXPLORING_PER_GROUND_SIZE 20.0           /* about what the planner needs to start */
#define WORK_FIRST_EXPLORING      WORK_MS(1000)  /* at most; later layers add few goals */
#define FRONTIER_IN_SIGHT         3              /* states seen for each visited: then go on */
#define EXPLORING_PATIENCE        20             /* for so many times as long, */
#define WORK_EXPLORING_TO_THE_END WORK_MS(15000) /* or this: the end settles every goal */
#define BYTES_TO_THE_END          2e9            /* if it will take no more than these */
#define MOST_GROUND_SIZE          3e7            /* beyond it, grounding takes gigabytes */
#define MOST_TABLE_SIZE           5e4            /* beyond it, the planner goes late, for: */
#define WORK_TABLES               WORK_MS(1000)  /* for many goals, mostly unreachable */
#define WORK_TABLES_FOR_ONE_GOAL  WORK_MS(20000) /* who asks one question will wait */
#define WORK_SMALL_POOLS          WORK_MS(5000)  /* for all their sizes together */
#define WORK_NOVELTY              WORK_MS(1500)  /* wider passes seldom find more */
#define WORK_INTERPRETER_SEARCH   WORK_MS(3000)  /* where the planner cannot be used */
#define WORK_PAIRWISE_STATES      WORK_MS(1000)  /* to see which prestates occur */
#define WORK_PAIRWISE_SHRINKING   WORK_MS(10)    /* each operation's array is small */
#define WORK_PER_SCENARIO         WORK_MS(50)    /* they are part of every default suite */
#define WORK_PER_SOAK_WALK        WORK_MS(500)   /* grown classes can make a call dear */
#define WORK_FOR_VARIETY          WORK_MS(200)   /* varied states lie near the start */
#define WORK_FOR_REREADS          WORK_MS(500)   /* twenty resources have hundreds of pairs */
#define WORK_FOR_AWKWARD_DATA     WORK_MS(2000)  /* each test is replayed for each atom */
#define VARIETY_PER_GROUND_SIZE   50.0           /* more where calls have many arguments, */
#define WORK_MOST_VARIETY         WORK_MS(4000)  /* up to this */
#define WORK_EXPLAINING           WORK_MS(250)   /* reasons that nobody asked for */
#define WORK_EXPLAINING_ALL       WORK_MS(5000)  /* reasons that the user asked for */
#define WORK_MAKING_UP_A_STATE    WORK_MS(100)   /* a climb ends soon or not at all */
#define WORK_PER_TARGET           WORK_MS(250)   /* to make one mutant show */
#define WORK_FOR_EXPLORING        WORK_MS(1000)  /* for all that did not show at once */
#define WORK_PER_OPPORTUNITY      WORK_MS(10)    /* for a target that is only a bonus */
#define WORK_FOR_OPPORTUNITIES    WORK_MS(500)   /* for all of those */
#define WORK_FRAME_WALKS          WORK_MS(1000)  /* what they miss gets short tests */
#define WORK_TOUR_RIVAL           WORK_MS(200)   /* a route is in hand, and seldom beaten */
#define WORK_FINISHING            WORK_MS(200)   /* past a limit, to keep what is done */
#define DERIVING_SHARE            5              /* of a limit; covering targets takes more */
#define WRITING_SHARE             3              /* of the memory, kept from the searches */
#define WORK_TOUR_GRAPH           WORK_MS(500)   /* a larger graph is toured greedily */
#define WORK_TOUR_FLOW            WORK_MS(2000)  /* the postman's route, else greedy */
#define WORK_TOUR_LOOK            WORK_MS(20)    /* the next target is mostly near */
#define WORK_TOUR_PLAN            WORK_MS(200)   /* then a new test is cheaper */
#define WORK_TOUR_BOUND           WORK_MS(2000)  /* the lower bound is only reported */
#define WORK_COMBINE              WORK_MS(3000)  /* small arrays stop far earlier */

/* The solver: testgen/reach/solver/. The first two are multiplied by --effort. */
#define WORK_SOLVING              WORK_MS(8000)  /* for a round of goals */
#define WORK_SOLVING_DERIVED      WORK_MS(2500)  /* for one with no open goal of the user's */
#define MOST_VALUES_TO_PLAN_FIRST 50000          /* of a variable; else the solver goes first */
#define WORK_FIRST_CHECK          WORK_MS(40)    /* each later pass allows four times as much */
#define INVARIANT_SHARE           25             /* so many checks' work, since all goals gain */
#define UNROLLING_SHARE           12             /* the same for all unrolling of one pass */
#define WORK_PER_CONJECTURE       WORK_MS(150)   /* a harder invariant is done without */
#define WORK_SOLVING_OPEN         WORK_MS(250)   /* for the derived goals of an open model */
#define WORK_SOLVING_MUTANTS      WORK_MS(1000)  /* for all that exploring left undecided */
#define SHORT_TEXT_SHARE          3              /* one part in so many goes to short text */
#define WORK_PER_PLAIN_VALUE      WORK_MS(50)    /* a small value is easy or not worth it */
#define WORK_FOR_PLAIN_VALUES     WORK_MS(300)   /* for all of one preamble */

/* Open models */
#define WORK_OPEN_EXPLORING       WORK_MS(50)    /* at least; few other engines take them */
#define WORK_FOR_DEADLINES        WORK_MS(25)    /* from each start; the kinds are few */
#define WORK_REPLANNING           WORK_MS(100)   /* a live system is waiting */
#define WORK_REPLANNING_BONUS     WORK_MS(10)    /* for a target that the model does not name */

/* Judging planners */
#define WORK_STUDY_SEARCH         WORK_MS(200)   /* a study makes thousands of them */
#define WORK_COMPLETING_GRAPH     WORK_MS(100)   /* mutants share a complete graph */
#define WORK_ON_SHARED_GRAPH      WORK_MS(2000)  /* for a mutant; it takes no memory */
#define WORK_ON_OWN_GRAPH         WORK_MS(200)   /* for a mutant that must store states */
#define PERCENT_OPTIMAL_SEARCH    80             /* the rest looks near the given plan */
#define BRIEF_PROOF_SHARE         100            /* most cases need no long proof */

/* Complete suites: testgen/cover/complete/ */
#define WORK_COMPLETE_GRAPH       WORK_MS(30000) /* a larger graph gives too many tests */
#define WORK_COMPLETE_BY_ANSWERS  WORK_MS(10000) /* then observed states must do */
#define WORK_COMPLETE_ATTEMPTS    WORK_MS(500)   /* the best of many is some tenth shorter */
#define WORK_SEPARATOR_POOLS      WORK_MS(300)   /* a wider beam finds little more */

/* Hunting: mtcore/hunt/ */
#define WORK_HUNT_ORACLE          WORK_MS(2)     /* larger tasks hide no other faults */
#define WORK_HUNT_GIVEN           WORK_MS(5000)  /* for a task that is sent as given */
#define WORK_HUNT_EXCERPT         WORK_MS(500)   /* for a plan to cut small tasks from */
#define PERCENT_HUNT_GIVEN        50             /* the user's tasks are what they care for */
#define PERCENT_HUNT_FOLLOW_UPS   15             /* of the rest; they vary names and order */
#define PERCENT_HUNT_TRAPS        15             /* of the rest; most of them bite */

/* Imports */
#define WORK_BEYOND_DEFAULT_BOUNDS WORK_MS(2000) /* on targets that the default bounds rule out */

/* Races: testgen/suite/races.c */
#define WORK_RACES_EXPLORING      WORK_MS(300)   /* most kinds of conflict show near the reset */
#define WORK_RACES_PLANNING       WORK_MS(3000)  /* for the ways to the deep ones */
#define WORK_RACES_ALONG_PLANS    WORK_MS(1000)  /* on the pairs at their ends */
#define WORK_RACE_POSTAMBLE       WORK_MS(20)    /* for each race */

/* Concurrent histories: testgen/conform/trace/ */
#define WORK_HISTORY              WORK_MS(10000) /* memory grows with it, by some 100 MB a second */
#define WORK_HISTORY_PER_CALL     (WORK_MS(1) / 20) /* so that length alone never exhausts it */
#define WORK_HISTORY_TURN         (WORK_MS(1) / 2) /* of one independent part */

/* Pictures */
#define WORK_DRAWING_STATES       WORK_MS(60000) /* unless --max-states is given */
#define WORK_DRAWING_A_PART       WORK_MS(10000) /* once they are known to be too many */
#define DRAWING_SHARE             4              /* of the memory; the rest is to draw in */
#define WORK_PLANNING_GRAPH       WORK_MS(10000) /* a larger one cannot be read */

/* clang-format on */

#endif
