<frameset>
  <predicate lemma="pack">
    <roleset id="pack.01" name="put in a container">
      <roles><role n="0" descr="packer"/><role n="1" descr="contents"/></roles>
    </roleset>
    <roleset id="pack.02" name="make dense">
      <roles><role n="0" descr="presser"/><role n="1" descr="material"/></roles>
    </roleset>
  </predicate>
</frameset>
