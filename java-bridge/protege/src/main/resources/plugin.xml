<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.0"?>
<plugin>
  <extension id="Candidates" point="org.protege.editor.core.application.ViewComponent">
    <label value="Candidate axioms"/>
    <class value="org.axiomscore.protege.CandidatesView"/>
    <headerColor value="@org.protege.classcolor"/>
    <category value="@org.protege.classcategory"/>
  </extension>

  <extension id="Findings" point="org.protege.editor.core.application.ViewComponent">
    <label value="Suggestions and audit"/>
    <class value="org.axiomscore.protege.FindingsView"/>
    <headerColor value="@org.protege.ontologycolor"/>
    <category value="@org.protege.ontologycategory"/>
  </extension>

  <extension id="Axiom" point="org.protege.editor.core.application.ViewComponent">
    <label value="Score an axiom"/>
    <class value="org.axiomscore.protege.AxiomView"/>
    <headerColor value="@org.protege.ontologycolor"/>
    <category value="@org.protege.ontologycategory"/>
  </extension>

  <extension id="Tab" point="org.protege.editor.core.application.WorkspaceTab">
    <label value="axiomscore"/>
    <class value="org.protege.editor.owl.ui.OWLWorkspaceViewsTab"/>
    <editorKitId value="OWLEditorKit"/>
    <index value="X"/>
    <defaultViewConfigFileName value="axiomscore-tab.xml"/>
  </extension>

  <extension id="Preferences" point="org.protege.editor.core.application.preferencespanel">
    <label value="axiomscore"/>
    <class value="org.axiomscore.protege.SettingsPanel"/>
  </extension>
</plugin>
