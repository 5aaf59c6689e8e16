<?xml version="1.0" encoding="UTF-8"?>
<!-- Ours beside Fast Downward, which is found through $FAST_DOWNWARD. -->
<bench name="Prestate and Fast Downward" runs="3"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
       xsi:noNamespaceSchemaLocation="../../mtcore/bench/bench.xsd">
  <limits seconds="10" megabytes="4096"/>
  <planner name="prestate" command="builtin:optimal" optimal="true">
    <figure name="expanded">([0-9]+) states? expanded</figure>
  </planner>
  <planner name="fast-downward" command="fast-downward:astar(lmcut())" optimal="true">
    <figure name="expanded">Expanded ([0-9]+) state</figure>
  </planner>
  <problem name="blocks" description="Two towers become one.">
    <size name="4">
      <instance type="pddl">
        <file name="domain">blocks/domain.pddl</file>
        <file name="problem">blocks/4-blocks.pddl</file>
      </instance>
    </size>
    <size name="6">
      <instance type="pddl">
        <file name="domain">blocks/domain.pddl</file>
        <file name="problem">blocks/6-blocks.pddl</file>
      </instance>
    </size>
    <size name="12">
      <instance type="pddl">
        <file name="domain">blocks/domain.pddl</file>
        <file name="problem">blocks/12-blocks.pddl</file>
      </instance>
    </size>
  </problem>
</bench>
