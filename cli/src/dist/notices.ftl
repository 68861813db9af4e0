Spinloom's folder lib holds these libraries of others, unchanged. Each is under the licence named with it. Where a
library comes with its own licence text and notices, they are in its jar, under META-INF.
<#list dependencyMap as entry>
<#assign library = entry.getKey()/>

${library.name!library.artifactId}
  ${library.artifactId}-${library.version}.jar (${library.groupId})
<#if library.url??>
  ${library.url}
</#if>
<#list library.licenses as licence>
  ${licence.name!""} ${licence.url!""}
</#list>
</#list>
