<?xml version="1.0" encoding="UTF-8"?>
<layout>
  <VSNode splits="0.22 0.78">
    <CNode>
      <Component label="Class hierarchy">
        <Property id="pluginId" value="org.protege.editor.owl.OWLAssertedClassHierarchy"/>
      </Component>
    </CNode>
    <CNode>
      <Component label="Candidate axioms">
        <Property id="pluginId" value="org.axiomscore.protege.Candidates"/>
      </Component>
      <Component label="Suggestions and audit">
        <Property id="pluginId" value="org.axiomscore.protege.Findings"/>
      </Component>
      <Component label="Score an axiom">
        <Property id="pluginId" value="org.axiomscore.protege.Axiom"/>
      </Component>
    </CNode>
  </VSNode>
</layout>
