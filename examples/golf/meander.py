def f(y,x,d,n):
 if n>0==x|y:n-sum(1+(t>6)for t in sum(g,[]))or exit(print(g))
 elif len(g)>y>-1<x<len(r:=g[y]):
  o=r[x]
  for t in "121233456456"[d::4]+"78":r[x]=t=int(t);e=d^(t>2)*(t%2*2+1);o in(0,t)and f(y+e%2*(2-e),x+~e%2*(1-e),e,n+1)
  r[x]=o
g=eval(input());f(0,0,3,0);print("No Output.")