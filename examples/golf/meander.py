def f(p,d,n):
 p or n-sum(t//7+1 for t in sum(g,[]))or exit(print(g));x=p%53
 for t in d*d%7,d%4+2,8-d%3*2,7,8:
  if-0**n<p<len(g)*53>x<len(r:=g[p//53])and(o:=r[x])in(0,t):r[x]=t;e=[53//d*(-1)**t,d][t<3];f(p+e,e,n+1);r[x]=o
g=eval(input());f(0,-53,0)