<VNCLASS ID="stow-1.1">
  <MEMBERS><MEMBER name="pack" wn="pack%2:35:00"/></MEMBERS>
  <THEMROLES><THEMROLE type="Agent"/><THEMROLE type="Theme"/></THEMROLES>
  <FRAMES/>
  <SUBCLASSES/>
</VNCLASS>
