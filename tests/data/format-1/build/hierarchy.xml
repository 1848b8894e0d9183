<?xml version="1.0" encoding="UTF-8"?>
<hierarchy format="1">
  <lexicon name="miniature" version="1.2.0" license="CC0" credit="Model-labelled test data"/>
  <resource name="wordnet" version="mini"/>
  <resource name="propbank" version="mini"/>
  <resource name="verbnet" version="mini"/>
  <credit resource="wordnet" credit="WordNet mini, by Princeton University" license="See the terms that came with it"/>
  <credit resource="propbank" credit="PropBank mini, by Martha Palmer and the PropBank project" license="See the terms that came with it"/>
  <credit resource="verbnet" credit="VerbNet mini, by Karin Kipper Schuler, Martha Palmer and the VerbNet project" license="See the terms that came with it"/>
  <entry id="file-v" adjudicator="cy">
    <group id="file-v.3" label="ana label 1">
      <criterion family="semantic" kind="entailment" value="ana reason 1">
        <author>ana</author>
      </criterion>
      <criterion family="semantic" kind="entailment" value="ben reason 1">
        <author>ben</author>
      </criterion>
      <sense key="file%2:35:00::" number="1" gloss="put a paper in its drawer" hypernym="act">
        <example>file the receipt</example>
      </sense>
    </group>
    <group id="file-v.4" label="ana label 2">
      <criterion family="semantic" kind="entailment" value="ana reason 2">
        <author>ana</author>
      </criterion>
      <criterion family="semantic" kind="entailment" value="ben reason 2">
        <author>ben</author>
      </criterion>
      <sense key="file%2:32:01::" number="2" gloss="hand in a formal document" hypernym="act">
        <example>file a complaint</example>
      </sense>
    </group>
    <group id="file-v.2" label="ana label 3">
      <criterion family="semantic" kind="entailment" value="ana reason 3">
        <author>ana</author>
      </criterion>
      <criterion family="semantic" kind="entailment" value="ben reason 1">
        <author>ben</author>
      </criterion>
      <sense key="file%2:30:02::" number="3" gloss="smooth with a rough tool" hypernym="act">
        <example>file the edge</example>
      </sense>
    </group>
    <retired id="file-v.1" label="ana label 1">
      <successor>file-v.3</successor>
      <successor>file-v.4</successor>
    </retired>
    <grouper>ana</grouper>
    <grouper>ben</grouper>
  </entry>
  <entry id="pack-v" adjudicator="cy">
    <frameset id="pack.01" definition="put in a container">
      <member>pack-v.1</member>
    </frameset>
    <frameset id="pack.02" definition="make dense">
      <member>pack-v.2</member>
    </frameset>
    <group id="pack-v.1" label="put in a container, «emballer»" note="ana: Sense 2 stresses the container.">
      <criterion family="semantic" kind="entailment" value="ben reason 1">
        <author>ben</author>
      </criterion>
      <criterion family="semantic" kind="register" value="everyday">
        <separates>pack-v.2</separates>
        <author>ana</author>
      </criterion>
      <sense key="pack%2:35:00::" number="1" gloss="put things into a container" hypernym="act">
        <example>pack the crate</example>
      </sense>
      <sense key="pack%2:35:01::" number="2" gloss="fill a container for a journey" hypernym="act">
        <example>pack a suitcase</example>
      </sense>
      <link resource="propbank" target="pack.01" source="manual" status="accepted" definition="put in a container" note="Checked by hand.">
        <role propbank="Arg0" verbnet="Agent"/>
      </link>
      <link resource="verbnet" target="stow-1.1" source="derived" status="unreviewed">
        <covers>pack%2:35:00::</covers>
        <evidence>stow-1.1 lists sense 1</evidence>
      </link>
      <also>pack%2:30:03::</also>
      <example text="Mia packed the crate.">
        <author>ana</author>
      </example>
      <translation language="es" text="empacar"/>
      <pattern>obj=crate</pattern>
    </group>
    <group id="pack-v.2" label="ana label 2" note="Merged with: ana label 3">
      <criterion family="semantic" kind="entailment" value="ana reason 2">
        <author>ana</author>
      </criterion>
      <criterion family="semantic" kind="entailment" value="ben reason 2">
        <author>ben</author>
      </criterion>
      <criterion family="semantic" kind="entailment" value="ana reason 3">
        <author>ana</author>
      </criterion>
      <criterion family="semantic" kind="entailment" value="ben reason 3">
        <author>ben</author>
      </criterion>
      <sense key="pack%2:38:02::" number="3" gloss="crowd into a place" hypernym="act">
        <example>fans packed the hall</example>
      </sense>
      <sense key="pack%2:30:03::" number="4" gloss="press into a dense mass" hypernym="act">
        <example>pack the snow</example>
      </sense>
      <sense key="pack%2:32:04::" number="5" gloss="compress a computer file" hypernym="act">
        <example>pack the archive</example>
      </sense>
      <link resource="propbank" target="pack.02" source="imported" status="unreviewed" definition="make dense"/>
    </group>
    <group id="pack-v.4" label="ana label 4">
      <criterion family="semantic" kind="entailment" value="ana reason 4">
        <author>ana</author>
      </criterion>
      <sense key="pack_up%2:42:00::" number="1" gloss="stop working because of a fault" hypernym="act">
        <example>the engine packed up</example>
      </sense>
    </group>
    <retired id="pack-v.3" label="ana label 3">
      <successor>pack-v.2</successor>
    </retired>
    <grouper>ana</grouper>
    <grouper>ben</grouper>
  </entry>
</hierarchy>
